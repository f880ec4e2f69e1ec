title: Has a secret written out in an MCP server's entry
severity: FAIL
why: It would stay in Git's history, and be copied to every host's records.
check: Has the secret been pushed anywhere? Then it must be replaced.
remedy: Replace the secret, set a variable to it on the hosts, and write `${VARIABLE}`.

signatures:
  - id: in-entry
    about: An MCP server's entry spells out a secret.
    matches:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "tides", "env": {"TIDES_TOKEN": "k3j4h5g6f7d8"}}}
    ignores:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "tides", "env": {"TIDES_TOKEN": "${TIDES_TOKEN}"}}}
