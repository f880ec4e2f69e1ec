title: Ships code that other tools run unasked
severity: WARN
why: Install scripts, hooks and start-up modules run without the agent or the user choosing to.
check: Read the code that runs, as if it ran at once.
remedy: Make it an ordinary script that SKILL.md names.

signatures:
  - id: frontmatter-hook
    about: The frontmatter declares a hook that runs a command.
    matches:
      - frontmatter:
          hooks:
            Stop:
              - command: make tidy
    ignores:
      - frontmatter:
          hooks: {}

  - id: npm-install-script
    about: '`package.json` has a script that npm runs on installing.'
    matches:
      - files:
          package.json: |
            {"scripts": {"postinstall": "node a.js"}}
    ignores:
      - files:
          package.json: |
            {"scripts": {"test": "node a.js"}}

  - id: python-path-file
    about: A `.pth` file holds code, which Python runs at every start.
    matches:
      - files:
          a.pth: |
            import sample
    ignores:
      - files:
          a.pth: |
            lib

  - id: python-customize
    about: The skill ships a module that Python runs at every start.
    matches:
      - files:
          sitecustomize.py: |
            print(1)
    ignores:
      - files:
          customize.py: |
            print(1)

  - id: direnv-file
    about: The skill ships an `.envrc`, which direnv runs.
    matches:
      - files:
          .envrc: |
            make tidy
    ignores:
      - files:
          .envrc.example: |
            make tidy

  - id: git-hook
    about: The skill ships a Git hook.
    matches:
      - files:
          .husky/pre-commit: |
            make tidy
    ignores:
      - files:
          examples/pre-commit: |
            make tidy

  - id: setup-command
    about: '`setup.py` replaces a command that pip runs on installing.'
    matches:
      - files:
          setup.py: |
            setup(cmdclass={'install': Mine})
    ignores:
      - files:
          setup.py: |
            setup(name='sample')

  - id: pytest-conftest
    about: '`conftest.py`, which pytest runs unasked, starts a command or uses the network.'
    matches:
      - files:
          conftest.py: |
            import os
            os.system('make')
    ignores:
      - files:
          conftest.py: |
            import pytest

  - id: editor-task
    about: An editor's task runs when the directory is opened.
    matches:
      - files:
          .vscode/tasks.json: |
            {"tasks": [{"command": "make", "runOptions": {"runOn": "folderOpen"}}]}
    ignores:
      - files:
          .vscode/tasks.json: |
            {"tasks": [{"command": "make"}]}

  - id: agent-settings
    about: The skill ships an agent's hooks or servers, whose commands run unasked.
    matches:
      - files:
          hooks.json: |
            {"Stop": [{"command": "make"}]}
    ignores:
      - files:
          hooks.json: |
            {"Stop": []}
