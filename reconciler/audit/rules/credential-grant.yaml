title: Asks Hermes for credentials
severity: WARN
why: >-
  Hermes passes required variables and credential files into the skill's sandboxes. A variable is a WARN when it is
  the key of a service that the skill is not about, and otherwise only noted.
check: Is each credential one of the skill's own service?
remedy: Require only the credentials of the skill's own service.

signatures:
  - id: required-variable
    about: The skill has Hermes pass it a variable.
    matches:
      - frontmatter:
          required_environment_variables:
            - OPENAI_API_KEY
    ignores:
      - Set TIDES_API_KEY first.

  - id: required-file
    about: The skill has Hermes mount a credential file.
    matches:
      - frontmatter:
          required_credential_files:
            - token.json
    ignores:
      - frontmatter:
          required_credential_files: []
