"""Reading, editing and keeping house rules."""
