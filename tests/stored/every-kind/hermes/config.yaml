plugins:
  enabled:
    - tracker
mcp_servers:
  docs:
    url: https://docs.example.com/mcp
    tools:
      include:
        - add
      resources: false
      prompts: false
    sampling:
      enabled: false
    elicitation:
      enabled: false
  files:
    command: /opt/reconciler/bin/reconcile
    args:
      - proxy
      - files
      - --home
      - /srv/agent/hermes
    env:
      FILES_TOKEN: ${FILES_TOKEN}
    tools:
      include:
        - add
      resources: false
      prompts: false
    sampling:
      enabled: false
    elicitation:
      enabled: false
approvals:
  mode: manual
