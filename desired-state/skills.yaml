version: 1
skills: {}
