targets:
  claude-code: {}
  research: {agent: hermes, profile: research}
