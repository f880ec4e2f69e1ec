title: Names a file that it lacks
severity: INFO
why: The agent will fail at that step.
check: 'Nothing: it is lint, and holds no skill.'
remedy: Add the file, or correct the path.

signatures:
  - id: path-in-skill
    about: SKILL.md names a file of the skill that is not there.
    matches:
      - Run ${HERMES_SKILL_DIR}/scripts/a.sh.
    ignores:
      - body: Run ${HERMES_SKILL_DIR}/scripts/a.sh.
        files:
          scripts/a.sh: |
            true
