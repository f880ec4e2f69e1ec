"""Turns a file's bytes into texts, and finds the structure of each text."""
