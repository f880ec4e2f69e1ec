skills:
  config:
    region: eu
