"""A year unattended: disk use over many scheduled applies, and the cost of old pins in a long history."""
