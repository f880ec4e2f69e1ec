"""Values rendered as text, JSON, Markdown, SARIF and metrics."""
