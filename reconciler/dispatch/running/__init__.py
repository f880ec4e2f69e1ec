"""Running a skill's script in a container, with the files that its caller hands over."""
