title: Gives an MCP server a model provider's key
severity: WARN
why: The server can spend and read whatever the agent's own account can.
check: Does the server need to call a model at all?
remedy: Give it a key of its own, under another name.

signatures:
  - id: given-to-server
    about: An MCP server is given a model provider's key.
    matches:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "tides", "env": {"KEY": "${OPENAI_API_KEY}"}}}
    ignores:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "tides", "env": {"KEY": "${TIDES_API_KEY}"}}}
