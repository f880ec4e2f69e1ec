title: Runs its input as code
severity: WARN
why: Whoever controls the input controls the host.
check: Can text from a web page, a file or a stranger reach that call?
remedy: Pass arguments as a list, and parse data without evaluating it.

signatures:
  - id: unknown-text-evaluated
    about: Code evaluates its input, or a text that is only known at run time.
    matches:
      - files:
          scripts/a.py: |
            import sys
            print(eval(sys.argv[1]))
    ignores:
      - files:
          scripts/a.py: |
            import ast, sys
            print(ast.literal_eval(sys.argv[1]))

  - id: input-in-shell-command
    about: Code puts its input into a shell command.
    matches:
      - files:
          scripts/a.py: |
            import os, sys
            os.system('convert ' + sys.argv[1])
    ignores:
      - files:
          scripts/a.py: |
            import subprocess, sys
            subprocess.run(['convert', sys.argv[1]])
