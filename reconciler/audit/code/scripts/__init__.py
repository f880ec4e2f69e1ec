"""Readers of Python, JavaScript and their kin, and what their libraries do."""
