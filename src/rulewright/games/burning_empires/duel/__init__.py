"""Duel of Wits."""
