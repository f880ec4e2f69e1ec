"""What the audit knows of the world: paths, hosts and the shapes of keys."""
