"""The commits that touch some paths between two commits."""

from collections.abc import Sequence

from reconciler.git.objects import Objects
from reconciler.model.lock import Commit, UpstreamHistory

_MOST_COMMITS = 20
_LOG = ("log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8", "--format=%H%n%an%n%s")


def history_between(objects: Objects, old: str, new: str, paths: Sequence[str]) -> UpstreamHistory | None:
    """None when the repository lacks one of the two commits."""
    if not (objects.resolve(old) and objects.resolve(new)):
        return None
    done, undone = (_commits(objects, span, paths) for span in (f"{old}..{new}", f"{new}..{old}"))
    commits = done or undone
    history = UpstreamHistory("forward", tuple(commits[:_MOST_COMMITS]), len(commits))
    if undone:
        return history._replace(direction="diverged" if done else "back")
    return history


def _commits(objects: Objects, span: str, paths: Sequence[str]) -> list[Commit]:
    log = objects.repository.git.run([*_LOG, span, "--", *paths]).decode("utf-8", "replace")
    return [Commit(*record.split("\n", 2)) for record in log.split("\0") if record]
