"""The names of skills."""

import hashlib
import re
import unicodedata
from typing import NamedTuple

from reconciler.model.gated import bare_name

PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")

SKILL_NAME = re.compile(
    r"(?![-/\s]|(.*/)?\.+(/|$)|[Ss][Hh][Aa]-?\d+:)"  # it is no option, path or digest
    r"[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]{1,128}(?<!\s)"
)
NAME_RULE = "up to 128 printable characters on one line, is no path and starts with no dash"

_FOLDER_CHARACTERS = 60  # of up to four bytes each
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # to Windows

SKIPPED = frozenset(
    {
        *(".git", ".github", ".hub", ".archive"),
        *(".venv", "venv", "node_modules", "site-packages", "__pycache__"),
        *(".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache"),
    }
)
"""Directories in which Hermes looks for no skill, so that none can have such a name."""


def folder_name(name: str) -> str:
    """The directory of the skill of that name, safe on every system: `Release Notes` has `release-notes`."""
    if PLAIN_NAME.fullmatch(name) and not name.endswith(".") and not _DEVICE.fullmatch(name.lower()):
        return name
    kept = (
        c if unicodedata.category(c)[0] in "LMN" or c in "._+#" else " " for c in unicodedata.normalize("NFC", name)
    )
    folder = "-".join("".join(kept).lower().split())[:_FOLDER_CHARACTERS].lstrip("-._+#").rstrip("-._")
    if not folder:
        return f"skill-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}"
    return f"skill-{folder}" if _DEVICE.fullmatch(folder) else folder


def is_skill_name(name: str) -> bool:
    return SKILL_NAME.fullmatch(name) is not None and folder_name(name) not in SKIPPED and bare_name(name) == name


class Claim(NamedTuple):
    """A file from which an agent derives a skill's name."""

    name: str
    path: str  # of the Markdown file
    is_skill: bool  # False for a stray NAME.md
    legacy: bool  # True when only an old version of the agent sees it

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]
