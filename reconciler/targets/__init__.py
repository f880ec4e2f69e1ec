"""The agents that can be given resources. `plan/target.py` is the interface, and `registry.py` lists its members."""
