plugins:
  tracker:
    index: trusted
