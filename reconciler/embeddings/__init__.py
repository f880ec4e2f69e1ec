"""A small local embedding model, for the `semantic` extra. Only `choice` can be imported without that extra."""
