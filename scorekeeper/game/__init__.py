"""A game as it was entered, and all that is derived from it. Pure values and functions."""
