indexes:
  trusted:
    url: https://git.example/trusted/skills
