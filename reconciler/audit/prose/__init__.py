"""What a text tells the agent, judged by its wording."""
