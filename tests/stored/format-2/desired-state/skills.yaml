skills:
  alpha:
    category: cloud
    config:
      region: eu
    index: trusted
  beta:
    local: skills/beta
  delta:
    local: skills/delta
    targets: [claude-code, research]
  gamma:
    index: known
version: 1
