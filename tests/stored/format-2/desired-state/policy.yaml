policy:
  manifest: true
