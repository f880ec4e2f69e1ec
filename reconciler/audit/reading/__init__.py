"""From a file's bytes to texts, and the structure of each."""
