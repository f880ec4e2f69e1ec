"""Questions about the past of a mirrored repository."""

import re
from collections.abc import Sequence

from reconciler.git.mirror import Mirror
from reconciler.git.readers import reading
from reconciler.model.lock import Commit, Pin, UpstreamHistory

_MOST_COMMITS = 20
_LOG = ("log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8", "--format=%H%n%an%n%s")
_VERSION = re.compile(r"(?P<series>.*?)(?P<numbers>\d+(?:\.\d+)*)")
_COMMITTER_TIME = re.compile(rb"^committer .*> (\d+) ", re.M)


class GitHistory:
    def __init__(self, mirror: Mirror) -> None:
        self._mirror, self._objects = mirror, mirror.objects

    def descends(self, new: str, old: str) -> bool:
        with reading(self._objects):
            return self._mirror.is_ancestor(old, new)

    def between(self, old: Pin, new: Pin) -> UpstreamHistory | None:
        with reading(self._objects):
            if not (self._mirror.has(old.commit) and self._mirror.has(new.commit)):
                return None
            spans = (f"{old.commit}..{new.commit}", f"{new.commit}..{old.commit}")
            done, undone = (self._commits(span, [old.path, new.path]) for span in spans)
        commits = done or undone
        history = UpstreamHistory("forward", tuple(commits[:_MOST_COMMITS]), len(commits))
        if undone:
            return history._replace(direction="diverged" if done else "back")
        return history

    def time_of(self, revision: str) -> int | None:
        with reading(self._objects):
            found = _COMMITTER_TIME.search(self._objects.read(revision)) if self._mirror.has(revision) else None
        return int(found[1]) if found else None

    def as_of(self, revision: str, time: int) -> str | None:
        """Along first parents, so that an old branch which was merged today counts as today's."""
        git = self._mirror.git
        return str(git.rev_list("--first-parent", "--max-count=1", f"--min-age={time}", revision, "--")) or None

    def newer_tags(self, pin: Pin) -> Sequence[str]:
        """For a pin that follows a version tag: the higher versions of its series, less pre-releases."""
        pinned = _VERSION.fullmatch((pin.ref or "").removeprefix("refs/tags/"))
        tags = self._mirror.tags() if pinned else []
        if pinned is None or pinned[0] not in tags:
            return []
        series = [found for found in map(_VERSION.fullmatch, tags) if found and found["series"] == pinned["series"]]
        newer = [found for found in series if _numbers(found) > _numbers(pinned)]
        return [found[0] for found in sorted(newer, key=_numbers, reverse=True)]

    def _commits(self, span: str, paths: Sequence[str]) -> list[Commit]:
        log = self._mirror.git.run([*_LOG, span, "--", *paths]).decode("utf-8", "replace")
        return [Commit(*record.split("\n", 2)) for record in log.split("\0") if record]


def _numbers(version: re.Match[str]) -> list[int]:
    return [int(number) for number in version["numbers"].split(".")]
