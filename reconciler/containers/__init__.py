"""What the sandbox and MCP servers share of the container engine."""
