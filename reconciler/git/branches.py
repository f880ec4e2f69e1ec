"""Which branch a repository's HEAD means. Each answer is None where Git cannot say."""

import os
import re
from pathlib import Path

from reconciler.git.process import GitError, run_without_gitpython


def default_branch(url: str) -> str | None:
    listed = _answer(Path("/"), "ls-remote", "--symref", "--", url, "HEAD")
    found = re.search(r"^ref: refs/heads/(.+)\tHEAD$", listed, re.M)
    return found[1] if found else None


def current_branch(checkout: Path) -> str | None:
    return _answer(checkout, "branch", "--show-current") or None


def default_branch_of_origin(checkout: Path) -> str | None:
    """As the checkout last heard."""
    return _answer(checkout, "symbolic-ref", "refs/remotes/origin/HEAD").removeprefix("refs/remotes/origin/") or None


def _answer(folder: Path, *arguments: str) -> str:
    try:
        return os.fsdecode(run_without_gitpython(folder, *arguments)).strip()
    except GitError:
        return ""
