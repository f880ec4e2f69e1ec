"""Reading the reports of a large fleet, and the load that its hosts put on a Git server."""
