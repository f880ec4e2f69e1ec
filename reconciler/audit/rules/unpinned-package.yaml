title: Runs a package with no exact version
severity: WARN
why: Each start of the MCP server may fetch other code than was approved.
check: Which version was reviewed?
remedy: Give the version, as in `NAME@1.4.2` or `NAME==1.4.2`.

signatures:
  - id: no-exact-version
    about: An MCP server is a package with no exact version.
    matches:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "npx", "args": ["tides"]}}
    ignores:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "npx", "args": ["tides@1.4.2"]}}
