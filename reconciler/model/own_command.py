"""The command that starts this installation of the program."""

import sys
from pathlib import Path


def own_command() -> list[str]:
    """By its whole path, since an agent's PATH is not ours."""
    python = Path(sys.executable)
    script = python.with_name("reconcile")
    return [str(script)] if script.exists() else [str(python), "-P", "-m", "reconciler"]
