"""Where skills come from. `source.py` is the interface, and `registry.py` lists its members."""
