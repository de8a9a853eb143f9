"""Vaylen and their hosts."""
