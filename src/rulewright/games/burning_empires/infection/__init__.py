"""Infection."""
