"""The names of skills."""

import re
from typing import NamedTuple

SKILL_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")

SKIPPED = frozenset(
    {
        *(".git", ".github", ".hub", ".archive"),
        *(".venv", "venv", "node_modules", "site-packages", "__pycache__"),
        *(".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache"),
    }
)
"""Directories in which Hermes looks for no skill, so that none can have such a name."""


class Claim(NamedTuple):
    """A file from which an agent derives a skill's name."""

    name: str
    path: str  # of the Markdown file
    is_skill: bool  # False for a stray NAME.md
    legacy: bool  # True when only an old version of the agent sees it

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]
