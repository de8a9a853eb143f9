"""Firefight."""
