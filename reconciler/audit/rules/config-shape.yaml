title: Declares settings that Hermes ignores
severity: INFO
why: Hermes reads `metadata.hermes.config` only as a list.
check: 'Nothing: it is lint, and holds no skill.'
remedy: Write a list of entries, each with `key` and `description`.

signatures:
  - id: mapping-for-list
    about: '`metadata.hermes.config` is a mapping where Hermes reads a list.'
    matches:
      - frontmatter:
          metadata:
            hermes:
              config:
                region:
                  default: eu
    ignores:
      - frontmatter:
          metadata:
            hermes:
              config:
                - key: region
                  description: Where.
