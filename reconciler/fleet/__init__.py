"""The reports that hosts send, and the view of a fleet that they add up to."""
