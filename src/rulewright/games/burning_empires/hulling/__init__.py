"""Hulling, and a Vaylen's moves from body to body (pp. 194-198)."""
