"""What a skill's code would do, found without running it."""
