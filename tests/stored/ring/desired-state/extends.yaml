extends:
- ref: main
  url: https://git.example/security/baseline
