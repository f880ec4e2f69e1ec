"""`reconcile mcp`: commands of this program as MCP tools. Each call starts the command line, and returns its JSON."""
