title: Has missing or unknown platforms
severity: INFO
why: Hermes hides a skill whose `platforms` match nothing, and offers one without them everywhere.
check: 'Nothing: it is lint, and holds no skill.'
remedy: List `platforms` from linux, macos and windows.

signatures:
  - id: unknown-platform
    about: '`platforms` names one that Hermes does not know.'
    matches:
      - frontmatter:
          platforms:
            - all
    ignores:
      - frontmatter:
          platforms:
            - linux

  - id: undeclared-platform
    about: The skill uses one platform's package manager, and lists no `platforms`.
    matches:
      - Run `brew install jq`.
    ignores:
      - body: Run `brew install jq`.
        frontmatter:
          platforms:
            - macos
