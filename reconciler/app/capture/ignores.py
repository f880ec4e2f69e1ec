"""What Git would leave out of a local skill, asked before anything is written to the desired state."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from reconciler.sources.checkout import repository_root
from reconciler.sources.git import GitError, run_git
from reconciler.storage.folders import delete

_RULES = ".gitignore"


class Ignores:
    """A scratch repository that is given the rules of the real one, and then those of each skill."""

    def __init__(self, scratch: Path, root: Path) -> None:
        self._scratch, self._root = scratch, root

    def among(self, paths: Collection[str], source: Path, target: Path) -> set[str]:
        """The `paths` that Git would ignore, were the skill at `source` copied to `target`."""
        place = target.resolve().relative_to(self._root)
        delete(self._scratch / place)
        for parent in place.parents:
            self._copy(self._root / parent / _RULES, parent / _RULES)
        for path in paths:
            if path.rpartition("/")[2] == _RULES:
                self._copy(source / path, place / path)
        asked = {os.fsencode(f"./{place}/{path}"): path for path in paths}
        try:
            answer = run_git(
                self._scratch,
                *("check-ignore", "-z", "--stdin"),
                stdin=b"\0".join(asked),
                environment={"GIT_LITERAL_PATHSPECS": "0"},  # this command takes no kind of pathspec
            )
        except GitError as error:
            if error.stderr or error.code != "git":
                raise
            return set()  # it exits 1, in silence, when nothing is ignored
        return {asked[path] for path in answer.split(b"\0") if path}

    def take_private_rules(self) -> None:
        self._copy(self._root / ".git/info/exclude", Path(".git/info/exclude"))

    def _copy(self, rules: Path, place: Path) -> None:
        if rules.is_file() and not rules.is_symlink():
            (self._scratch / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(rules, self._scratch / place)


@contextmanager
def ignores_of(state: Path) -> Iterator[Ignores]:
    """A state that is in no repository yet will be, so the skill's and the user's rules count there too."""
    with tempfile.TemporaryDirectory(prefix="reconcile-") as scratch:
        run_git(Path(scratch), "init", "--quiet", "--template=")
        root = repository_root(state)
        ignores = Ignores(Path(scratch), root if root and not _is_ignored(state) else state.resolve())
        ignores.take_private_rules()
        yield ignores


def _is_ignored(state: Path) -> bool:
    """Such a folder is no part of the repository around it."""
    listing = run_git(state, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    return b"./" in listing.split(b"\0")
