"""A score pad for Call Break and Call Bridge."""
