"""What Git would leave out of a local skill, asked before anything is written to the desired state."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.git.process import GitError
from reconciler.storage.folders import delete

_RULES = ".gitignore"
_PRIVATE_RULES = Path(".git/info/exclude")


class Ignores:
    """A scratch repository that is given the rules of the real one, and then those of each skill."""

    def __init__(self, scratch: Path, root: Path) -> None:
        self._scratch, self._root = scratch, root

    def among(self, paths: Collection[str], source: Path, target: Path) -> set[str]:
        """The `paths` that Git would ignore, were the skill at `source` copied to `target`."""
        place = target.resolve().relative_to(self._root)
        delete(self._scratch / place)
        self._copy(self._root / _PRIVATE_RULES, _PRIVATE_RULES)
        for parent in place.parents:
            self._copy(self._root / parent / _RULES, parent / _RULES)
        for path in paths:
            if path.rpartition("/")[2] == _RULES:
                self._copy(source / path, place / path)
        asked = {f"./{place}/{path}": path for path in paths}
        return {asked[path] for path in _ignored(self._scratch, asked)}

    def _copy(self, rules: Path, place: Path) -> None:
        if rules.is_file() and not rules.is_symlink():
            (self._scratch / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(rules, self._scratch / place)


@contextmanager
def ignores_of(state: Path) -> Iterator[Ignores]:
    """A state that is in no repository yet will be, so the skill's and the user's rules count there too."""
    state, root = state.resolve(), repository_root(state)
    # A directory that is itself ignored is no part of the repository around it.
    if root is None or (root != state and _ignored(root, [f"./{state.relative_to(root)}"])):
        root = state
    with tempfile.TemporaryDirectory(prefix="reconcile-") as scratch:
        run_git(Path(scratch), "init", "--quiet", "--template=")
        yield Ignores(Path(scratch), root)


def _ignored(repository: Path, paths: Collection[str]) -> list[str]:
    try:
        answer = run_git(
            repository,
            *("check-ignore", "-z", "--stdin"),
            stdin=os.fsencode("\0".join(paths)),
            environment={"GIT_LITERAL_PATHSPECS": "0"},  # this command takes no kind of pathspec
        )
    except GitError as error:
        if error.stderr or error.code != "git":
            raise
        return []  # it exits 1, in silence, when nothing is ignored
    return os.fsdecode(answer).split("\0")[:-1]
