"""Readers of Python, JavaScript and similar languages, and what their library calls do."""
