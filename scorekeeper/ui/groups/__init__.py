"""Switching, naming and merging groups, and moving an evening between them."""
