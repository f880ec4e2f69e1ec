"""The gate and the planner. Pure: values in, values out. `kind.py` and `target.py` say what it asks of its members."""
