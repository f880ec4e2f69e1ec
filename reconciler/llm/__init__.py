"""Asking an OpenAI-compatible chat endpoint, for the audit's review and for the workers' judge."""
