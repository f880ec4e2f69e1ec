"""How often `discover` finds the right skill, beside plain BM25."""
