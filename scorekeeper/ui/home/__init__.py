"""Home, and the settings."""
