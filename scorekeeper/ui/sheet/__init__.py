"""A scoresheet on screen."""
