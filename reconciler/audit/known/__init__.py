"""The audit's built-in knowledge: sensitive paths, well-known hosts and the formats of keys."""
