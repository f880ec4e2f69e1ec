"""Files, directories and locks that survive a crash."""
