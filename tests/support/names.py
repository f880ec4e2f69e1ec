"""Names that are no directory's, and commands as a shell reads them."""

import subprocess

from tests.support.world import cli

ODD_NAMES = ["Release Notes", "git:commit", "CI/CD helper", "会议纪要", "Ann's $HOME; a@b"]


def paste(command, code=0):
    """Run a printed `reconcile` command with the words that a real shell makes of it."""
    script = f'reconcile() {{ printf "%s\\0" "$@"; }}; {command}'
    words = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True).stdout
    return cli(*words.split("\0")[:-1], code=code)
