"""The errors whose text is written for the user."""


class Refused(ValueError):
    """Bad input. The message names the cause, and nothing was changed."""
