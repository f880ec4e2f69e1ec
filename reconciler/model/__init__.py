"""Pure values that every other package shares."""
