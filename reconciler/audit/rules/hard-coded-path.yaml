title: Hard-codes its own location
severity: INFO
why: The path is wrong under another home, profile or category.
check: 'Nothing: it is lint, and holds no skill.'
remedy: Write `${HERMES_SKILL_DIR}`.

signatures:
  - id: skills-directory
    about: A file spells out where Hermes keeps a skill.
    matches:
      - Run ~/.hermes/skills/sample/a.sh
    ignores:
      - Skills are kept in ~/.hermes/skills/.
