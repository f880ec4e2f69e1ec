overrides:
  canary:
    skills:
      alpha:
        index: trusted
