"""Prices, tax, cash, funds, loans and the black market (pp. 357-372)."""
