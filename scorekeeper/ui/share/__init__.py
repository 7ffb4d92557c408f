"""Sending a game out: as a picture, a file or a link."""
