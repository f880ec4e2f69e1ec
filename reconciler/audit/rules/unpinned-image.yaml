title: Runs an image with no digest
severity: WARN
why: Its publisher can move a tag to other code.
check: Which image was reviewed?
remedy: Write `NAME@sha256:DIGEST`.

signatures:
  - id: no-digest
    about: An MCP server is an image with no digest.
    matches:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"image": "tides:1"}}
    ignores:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"image": "tides@sha256:0000000000000000000000000000000000000000000000000000000000000000"}}
