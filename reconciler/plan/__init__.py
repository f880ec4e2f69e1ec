"""The gate and the planner. Pure: values in, values out."""
