"""A skill as a package: what it declares, what it is granted, and what it needs."""
