"""The commits that touch some paths between two commits."""

import os
from collections.abc import Sequence
from itertools import islice

from reconciler.git.objects import Objects
from reconciler.model.lock import Commit, UpstreamHistory

_MOST_COMMITS = 20


def history_between(objects: Objects, old: str, new: str, paths: Sequence[str]) -> UpstreamHistory | None:
    """None when the repository lacks one of the two commits."""
    if not (objects.resolve(old) and objects.resolve(new)):
        return None
    done = list(objects.repository.iter_commits(f"{old}..{new}", paths))
    undone = list(objects.repository.iter_commits(f"{new}..{old}", paths))
    commits = done or undone
    newest = tuple(
        Commit(id=commit.hexsha, author=commit.author.name or "", subject=os.fsdecode(commit.summary))
        for commit in islice(commits, _MOST_COMMITS)
    )
    if not undone:
        return UpstreamHistory("forward", newest, len(commits))
    return UpstreamHistory("diverged" if done else "back", newest, len(commits))
