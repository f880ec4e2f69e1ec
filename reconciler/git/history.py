"""Questions about the past of a mirrored repository."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from reconciler.git.mirror import Mirror
from reconciler.git.readers import reading
from reconciler.model.lock import Commit, Pin, UpstreamHistory

_MOST_COMMITS = 20
_LOG = ("log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8", "--format=%H%n%an%n%s")
_VERSION = re.compile(
    r"(?P<series>.*?)"
    r"(?P<numbers>\d{4}-\d\d-\d\d|\d+(?:\.\d+)*)"
    r"(?:[-.]?(?P<stage>alpha|beta|rc|pre|preview|dev|a|b)[-.]?(?P<attempt>\d*))?"
    r"(?:\+.+)?",
    re.I,
)
_COMMITTER_TIME = re.compile(rb"^committer .*> (\d+) ", re.M)


class _VersionTag(NamedTuple):
    name: str
    series: str  # what comes before the numbers
    numbers: tuple[int, ...]
    stage: str  # of a pre-release
    attempt: int

    @property
    def order(self) -> tuple[tuple[int, ...], bool, str, int]:
        return self.numbers, not self.stage, self.stage, self.attempt

    def succeeds(self, other: "_VersionTag") -> bool:
        """A pre-release succeeds only an earlier one of the same version."""
        if self.stage and self.numbers != other.numbers:
            return False
        return self.series == other.series and self.order > other.order

    def refines(self, other: "_VersionTag") -> bool:
        """As v1.4.2 does v1."""
        return self.numbers != other.numbers and self.numbers[: len(other.numbers)] == other.numbers


class MirrorHistory:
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
        """For a pin that follows a version tag: the higher versions of its series."""
        pinned = _version_of((pin.ref or "").removeprefix("refs/tags/"))
        if pinned is None or pinned.name not in self._mirror.tags():
            return []
        versions = filter(None, map(_version_of, self._mirror.tags()))
        newer = [version for version in versions if version.succeeds(pinned)]
        newer.sort(key=lambda version: version.order, reverse=True)
        reached = self._reached_by(pin.ref, [version.name for version in newer if version.refines(pinned)])
        return [version.name for version in newer if version.name not in reached]

    def _reached_by(self, ref: str | None, tags: Sequence[str]) -> Sequence[str]:
        """Those of `tags`, newest first, that a moving tag such as v1 has caught up with. Each look is a fetch."""

        def is_reached(tag: str) -> bool:
            return self._mirror.is_ancestor(self._mirror.tip(f"refs/tags/{tag}"), self._mirror.tip(ref))

        with reading(self._objects):
            return tags[bisect_left(tags, True, key=is_reached) :]

    def _commits(self, span: str, paths: Sequence[str]) -> list[Commit]:
        log = self._mirror.git.run([*_LOG, span, "--", *paths]).decode("utf-8", "replace")
        return [Commit(*record.split("\n", 2)) for record in log.split("\0") if record]


def _version_of(tag: str) -> _VersionTag | None:
    found = _VERSION.fullmatch(tag)
    if found is None:
        return None
    numbers = tuple(int(number) for number in re.split(r"[.-]", found["numbers"]))
    return _VersionTag(tag, found["series"], numbers, (found["stage"] or "").lower(), int(found["attempt"] or 0))
