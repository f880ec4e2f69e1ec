groups:
  canary: []
