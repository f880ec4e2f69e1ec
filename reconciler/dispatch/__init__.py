"""Finding, vetting, injecting and running skills for one task."""
