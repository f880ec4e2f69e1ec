"""What can be declared. `plan/kind.py` is the interface, and `registry.py` lists its members."""
