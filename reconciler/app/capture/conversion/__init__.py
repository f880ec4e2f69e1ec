"""From a host's server, plugin, cron job or persona to its entry. `import` and `capture` share it."""
