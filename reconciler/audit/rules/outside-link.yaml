title: Links outside its directory
severity: INFO
why: Only the skill's own directory is installed, so the link will dangle.
check: 'Nothing: it is lint, and holds no skill.'
remedy: Copy the file into the skill, or link to its URL.

signatures:
  - id: link-above-skill
    about: A link leads out of the skill's directory.
    matches:
      - See [the other](../other/SKILL.md).
    ignores:
      - files:
          docs/a.md: |
            [Back](../SKILL.md)
