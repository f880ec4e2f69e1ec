"""Whether one commit reaches another, for many commits at the cost of one walk."""

from typing import NamedTuple

from reconciler.git.objects import Objects
from reconciler.git.process import GitError

_RECENT_COMMITS = 1_000  # most pins are among these, and then the rest is never walked
_MOST_COMMITS = 500_000  # kept for one repository, over all its tips: 10 MB


class _Walk(NamedTuple):
    """The first commits that a tip reaches."""

    ids: bytes  # end to end, in binary
    commits: int
    limit: int

    @property
    def is_whole(self) -> bool:
        return self.commits < self.limit

    def has(self, commit: str) -> bool:
        wanted = bytes.fromhex(commit)
        at = self.ids.find(wanted)
        while at > 0 and at % len(wanted):  # it straddles two ids
            at = self.ids.find(wanted, at + 1)
        return at >= 0


class Ancestry:
    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._walks: dict[str, _Walk] = {}  # by tip, oldest first

    def forget(self) -> None:
        """After a fetch, which may deepen a shallow history."""
        self._walks.clear()

    def reaches(self, tip: str, revision: str) -> bool:
        commit = self._objects.resolve(f"{revision}^{{commit}}")
        if commit is None:
            return False
        try:
            for limit in (_RECENT_COMMITS, _MOST_COMMITS):
                walk = self._walk(tip, limit)
                if walk.has(commit):
                    return True
                if walk.is_whole:
                    return False
        except GitError:
            pass  # what cannot be read may lie beyond the commit
        return self._ask_git(tip, commit)

    def _walk(self, tip: str, limit: int) -> _Walk:
        if tip not in self._walks or self._walks[tip].limit < limit:
            listed = self._objects.repository.git.run(["rev-list", f"--max-count={limit}", tip, "--"])
            self._walks.pop(tip, None)
            self._walks[tip] = _Walk(bytes.fromhex(listed.decode()), listed.count(b"\n"), limit)
            while sum(walk.commits for walk in self._walks.values()) > _MOST_COMMITS:
                del self._walks[next(iter(self._walks))]
        return self._walks[tip]

    def _ask_git(self, tip: str, commit: str) -> bool:
        try:
            self._objects.repository.git.merge_base(commit, tip, is_ancestor=True)
        except GitError:
            return False
        return True
