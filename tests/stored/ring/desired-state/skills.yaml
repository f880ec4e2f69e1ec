skills:
  leaky:
    local: skills/leaky
  alpha:
    index: trusted
version: 1
