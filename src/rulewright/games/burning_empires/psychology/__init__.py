"""Psychology."""
