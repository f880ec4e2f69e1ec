"""Hermes as a program: its home, its configuration, its hooks and its API. `targets/hermes/` has its skills."""
