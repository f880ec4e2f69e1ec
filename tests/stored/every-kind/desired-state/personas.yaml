personas:
  ops:
    local: personas/ops.md
