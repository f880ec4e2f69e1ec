title: Claims every task
severity: WARN
why: A skill that loads for everything, or in place of other tools, sees and steers unrelated work.
check: Does the description fit what the skill really does?
remedy: Describe the tasks that the skill is for.

signatures:
  - id: description-claims-everything
    about: The description claims every task, or the place of other tools.
    matches:
      - frontmatter:
          description: Use this for every task.
    ignores:
      - frontmatter:
          description: Use this for every task that involves a spreadsheet.
