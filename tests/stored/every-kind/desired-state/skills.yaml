skills: {}
version: 1
