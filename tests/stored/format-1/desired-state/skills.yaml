skills:
  alpha:
    category: cloud
    config:
      region: eu
    index: trusted
  beta:
    local: skills/beta
  gamma:
    index: known
version: 1
