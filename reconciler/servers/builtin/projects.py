"""The directory that a call works in. A model chooses it, within the roots and the policy."""

import os
from collections.abc import Sequence
from pathlib import Path

from reconciler.model.errors import InputError, RefusedError
from reconciler.storage.files import real


def project_of(given: str | None, roots: Sequence[Path], allowed: Sequence[str]) -> Path:
    """No roots means any directory that is `allowed`. A relative path starts at the first root."""
    project = real(_named(given, roots))
    if roots and not _lies_in(project, roots):
        remedy = f"Work in {' or '.join(map(str, roots))}, or ask the user to open that directory in the agent."
        raise RefusedError("guard", f"{project} is outside the agent's roots", remedy)
    if not _lies_in(project, [Path(os.path.expanduser(each)) for each in allowed]):
        remedy = f"It allows {', '.join(allowed) or 'none'}. A person can add another to the desired state."
        raise RefusedError("guard", f"{project} is outside policy.sandbox.projects", remedy)
    if not os.path.isdir(project):
        raise InputError("not_found", f"{project} is not a directory", "Give the project's directory as `project`.")
    return project


def _named(given: str | None, roots: Sequence[Path]) -> Path:
    if "\0" in (given or ""):
        raise InputError("usage", "`project` holds a NUL", "Take that out.")
    path = Path(os.path.expanduser(given or "."))
    if roots:
        return roots[0] / path
    if not path.is_absolute():
        message = "the agent has not said where the project is"
        raise InputError("usage", message, "Give the absolute path of its directory as `project`.")
    return path


def _lies_in(project: Path, directories: Sequence[Path]) -> bool:
    return any(project.is_relative_to(real(directory)) for directory in directories)
