"""Skills and security."""
