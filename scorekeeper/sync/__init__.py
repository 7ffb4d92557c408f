"""Merging two copies, and upgrading old formats."""
