"""The scoresheet and the standings as any reader sees them, and all sentences about them."""
