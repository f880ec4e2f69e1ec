title: Runs a command when loaded
severity: WARN
why: With `skills.inline_shell`, Hermes runs it as the skill loads, with no approval.
check: Read the command, as if it ran each time the skill is mentioned.
remedy: Make it a step that the agent runs.

signatures:
  - id: inline-command
    about: SKILL.md holds a command that Hermes can run as it loads the skill.
    matches:
      - Today is !`date`.
    ignores:
      - Cells may show `#REF!` or `#N/A`.
