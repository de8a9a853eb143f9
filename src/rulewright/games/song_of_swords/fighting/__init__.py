"""Turns, bouts, shooting and wounds. The procedure is the 2015 beta's, and so are bare pages."""
