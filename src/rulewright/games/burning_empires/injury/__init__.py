"""Injury."""
