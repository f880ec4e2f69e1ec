"""The Hermes home that every tool starts from."""

import os
import subprocess
from pathlib import Path

from benchmarks.speed.stand_in import write_skills

UNMANAGED_SKILLS = 20
_SAVE_DEFAULTS = (
    "from hermes_cli.config import DEFAULT_CONFIG, save_config; save_config(DEFAULT_CONFIG, strip_defaults=False)"
)


def make_home(directory: Path, hermes_python: Path) -> Path:
    """Have Hermes set up a home with its whole default configuration, and add skills that no tool manages."""
    directory.mkdir()
    environment = {"PATH": os.defpath, "HOME": str(directory), "HERMES_HOME": str(directory)}
    subprocess.run([hermes_python, "-B", "-c", _SAVE_DEFAULTS], cwd=directory, env=environment, check=True)
    write_skills(directory / "skills" / "personal", "unmanaged", UNMANAGED_SKILLS)
    return directory
