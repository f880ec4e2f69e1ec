"""One module a use case: the library API."""
