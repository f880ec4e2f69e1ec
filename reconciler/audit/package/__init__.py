"""A skill as a package: what it declares, is granted and needs."""
