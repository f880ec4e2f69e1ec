"""The command line: wiring, the one error boundary and exit codes."""
