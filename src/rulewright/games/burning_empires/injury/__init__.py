"""Damage, wounds, treatment and recovery (pp. 514-546)."""
