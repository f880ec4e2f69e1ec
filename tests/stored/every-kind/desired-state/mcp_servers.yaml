mcp_servers:
  docs:
    proxy: false
    tools:
    - add
    url: https://docs.example.com/mcp
  files:
    command: /opt/server
    env:
      TOKEN: ${FILES_TOKEN}
    tools:
    - add
