"""Skills and repositories as people really publish them."""
