"""Artha."""
