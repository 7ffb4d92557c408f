"""Bringing games in, backing them up, and getting deleted ones back."""
