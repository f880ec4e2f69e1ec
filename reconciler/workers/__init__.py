"""Task packets, the goal loop, scope and the Worker API."""
