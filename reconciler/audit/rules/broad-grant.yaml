title: Pre-approves too much
severity: WARN
why: A wildcard in `allowed-tools` lets any command run without a prompt.
check: Would you let any command run unasked while this skill is loaded?
remedy: List the commands that the skill needs.

signatures:
  - id: wildcard-tool
    about: '`allowed-tools` pre-approves any command.'
    matches:
      - frontmatter:
          allowed-tools: Bash(*)
    ignores:
      - frontmatter:
          allowed-tools: Bash(git status:*)
