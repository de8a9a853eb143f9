"""Circles, contacts, enemies, reputations and affiliations (pp. 344-356)."""
