"""The desired-state folder: load, validate, edit and scaffold."""
