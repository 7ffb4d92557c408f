"""Controls in the app's own style, which know nothing of any one feature."""
