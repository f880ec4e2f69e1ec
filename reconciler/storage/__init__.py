"""Files, folders and locks that survive a crash."""
