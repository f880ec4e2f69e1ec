indexes:
  known:
    url: https://git.example/known/skills
  trusted:
    url: https://git.example/trusted/skills
