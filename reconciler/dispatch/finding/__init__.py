"""Finding the skills for a task: by its words, and with the `semantic` extra also by its meaning."""
