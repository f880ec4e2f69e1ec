title: Starts an MCP server through a shell
severity: WARN
why: A shell's arguments are a program of their own, and what that starts is not pinned.
check: Read the shell's arguments as a script.
remedy: Name the server's program as `command`, and its arguments as `args`.

signatures:
  - id: shell-as-command
    about: An MCP server's command is a shell.
    matches:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "bash", "args": ["-c", "tides"]}}
    ignores:
      - kind: mcp_server
        files:
          server.json: |
            {"entry": {"command": "tides"}}
