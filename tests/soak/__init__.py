"""Seeded faults against every kind on every target, with the promises checked after each. `make soak` runs it."""
