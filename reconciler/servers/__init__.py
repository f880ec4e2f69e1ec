"""Listing MCP servers, and standing between them and an agent. Only the submodules import the SDK, which is slow."""
