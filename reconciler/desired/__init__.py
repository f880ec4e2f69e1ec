"""The desired-state directory: load, validate, edit and scaffold."""
