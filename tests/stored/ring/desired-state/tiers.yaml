tiers:
  known:
    approval: required
    sandbox: true
    sources:
    - git.example/known
  trusted:
    approval: auto
    sandbox: false
    sources:
    - git.example/trusted
