"""The upstream commits between two pins of a skill."""

from reconciler.model.lock import Pin
from reconciler.review.results import Commit, History
from reconciler.sources.mirror import Mirror

_MOST_COMMITS = 20
_LOG = ("log", "-z", "--no-show-signature", "--no-follow", "--encoding=UTF-8", "--format=%m%H%n%an%n%s")


def history_between(mirror: Mirror, old: Pin, new: Pin) -> History:
    """Raises a `GitError` when the mirror lacks one of the two commits."""
    span = f"{old.commit}...{new.commit}"
    log = mirror.git(*_LOG, "--left-right", span, "--", old.path, new.path).decode("utf-8", "replace")
    sides: dict[str, list[Commit]] = {"<": [], ">": []}
    for record in filter(None, log.split("\0")):
        sides[record[0]].append(Commit(*record[1:].split("\n", 2)))
    undone, done = sides.values()
    commits = done or undone
    history = History("forward", tuple(commits[:_MOST_COMMITS]), len(commits))
    return history._replace(direction="diverged" if done else "back") if undone else history
