"""Turns what GMs have into maps."""
