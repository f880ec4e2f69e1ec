"""Speed and memory beside pollen and APM."""
