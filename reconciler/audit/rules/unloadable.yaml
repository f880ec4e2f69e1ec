title: Cannot be loaded by Hermes
severity: FAIL
why: The skill would be installed and never work.
check: 'Nothing: the author must correct it.'
remedy: Save SKILL.md as UTF-8, with a string for `name` and a mapping for `metadata.hermes`.

signatures:
  - id: unreadable-frontmatter
    about: Hermes cannot read SKILL.md at all.
    matches:
      - files:
          SKILL.md: "\0\0 not text\n"
    ignores:
      - Plain text.

  - id: name-not-a-string
    about: YAML reads the skill's name as something other than a string.
    matches:
      - frontmatter:
          name: 123
    ignores:
      - frontmatter:
          name: '123'

  - id: metadata-not-a-mapping
    about: '`metadata.hermes` is not a mapping.'
    matches:
      - frontmatter:
          metadata:
            hermes: tags
    ignores:
      - frontmatter:
          metadata:
            hermes:
              tags:
                - notes

  - id: no-plugin-manifest
    about: A plugin has no manifest.
    matches:
      - kind: plugin
        files:
          __init__.py: |2+

    ignores:
      - kind: plugin
        files:
          __init__.py: |2+

          plugin.yaml: |
            name: sample

  - id: unreadable-plugin-manifest
    about: A plugin's manifest is not a YAML mapping.
    matches:
      - kind: plugin
        files:
          __init__.py: |2+

          plugin.yaml: |
            - sample
    ignores:
      - kind: plugin
        files:
          __init__.py: |2+

          plugin.yaml: |
            name: sample
