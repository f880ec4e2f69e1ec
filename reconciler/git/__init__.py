"""Git, through GitPython. It is slow to import, so that waits until Git is needed."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from reconciler.git.process import no_git

if TYPE_CHECKING:
    from reconciler.git.repository import Repository


def open_repository(folder: Path, *options: str) -> "Repository":
    """`options` go before each Git command. The directory need not be a repository yet."""
    try:
        from reconciler.git.repository import Repository
    except ImportError as error:  # GitPython runs `git version` as it loads
        raise no_git() from error
    return Repository(folder, options)


def run_git(folder: Path, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> bytes:
    """Git's output, or a `GitError`."""
    return open_repository(folder).git.run(arguments, stdin, environment)
