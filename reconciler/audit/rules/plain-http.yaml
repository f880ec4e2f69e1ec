title: Reaches an MCP server over plain HTTP
severity: WARN
why: Anyone on the way can read its headers and change its answers.
check: Which networks lie between the host and the server?
remedy: Use https. Only loopback needs none.

signatures:
  - id: no-tls
    about: An MCP server is reached over plain HTTP.
    matches:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"url": "http://mcp.example.com/"}}
    ignores:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"url": "https://mcp.example.com/"}}
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"url": "http://localhost:8000/"}}
