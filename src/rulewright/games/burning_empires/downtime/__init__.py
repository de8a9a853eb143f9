"""Downtime."""
