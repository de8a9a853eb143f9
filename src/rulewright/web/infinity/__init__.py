"""Infinity on the web."""
