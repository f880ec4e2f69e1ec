"""All that we know of Hermes."""
