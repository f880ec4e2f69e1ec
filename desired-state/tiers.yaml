# How far each source is trusted. One that no tier lists needs approval and is sandboxed.
tiers:
  trusted:
    approval: auto  # a PASS is admitted; a WARN still waits for a person
    sandbox: false
    sources:
      - github.com/anthropics
      - github.com/google
      - github.com/firebase
      - github.com/microsoft
      - github.com/aws
      - github.com/openai
  known:
    approval: required
    sandbox: true  # code stays in the vault, and runs only in a container
    sources:
      - github.com/huggingface
      - github.com/modelcontextprotocol
