"""Giving admitted skills to a harness: their text, and the permissions that they need."""
