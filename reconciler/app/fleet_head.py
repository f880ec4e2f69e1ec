"""Reading the head that a fleet is compared with, as a host that has applied nothing would."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from reconciler.app.requests import Request, Revision
from reconciler.app.revision import revisions
from reconciler.desired.state import State
from reconciler.desired.tips import read_tip
from reconciler.fleet.comparison import HeadFacts, commit_of, plain_ref
from reconciler.fleet.view import Head
from reconciler.git import run_git
from reconciler.git.branches import current_branch, default_branch, default_branch_of_origin
from reconciler.git.checkout import repository_root
from reconciler.git.upkeep import mirror_path
from reconciler.hermes.home import Home
from reconciler.model.errors import RefusedError

_USUAL_DEFAULTS = ("main", "master")


def read_head(request: Request) -> HeadFacts:
    with ExitStack() as resources:
        scratch = Home(Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="reconcile-"))))
        *_, revision = revisions(request._replace(home=scratch.root), scratch, resources, for_host=False)
        if revision.error and revision.commit and revision.error.code != "no_state":
            raise RefusedError.of(revision.error.faults)  # the head is at fault, and the request is not
        if revision.error:
            raise revision.error
        state = revision.state
        assert state
        if revision.pulled:
            facts = _of_repository(request, revision, state)
        else:
            facts = _of_directory(Path(revision.source), state)
        return facts._replace(
            groups=state.desired.groups,
            revoked_for_groups=_revoked_for_groups(request, revision, state),
            errors=revision.notices.errors,
        )


def _revoked_for_groups(request: Request, revision: Revision, state: State) -> dict[str, tuple[str, ...]]:
    """By the state's overrides, and by those at the tips of its bases."""
    revoked = {
        group: tuple(each.get("policy", {}).get("revoked", ())) for group, each in state.desired.overrides.items()
    }
    for pin in () if request.offline else revision.bases:
        for group, entries in read_tip(pin.spec, state.base).revoked.items():
            revoked[group] = (*revoked.get(group, ()), *entries)
    return {group: entries for group, entries in revoked.items() if group and entries}


def _of_repository(request: Request, revision: Revision, state: State) -> HeadFacts:
    assert revision.commit
    refs = {plain_ref(request.ref)}
    default = None if request.offline else default_branch(revision.source)
    if not refs.isdisjoint((None, default)):
        refs |= {None, default}
    return HeadFacts(
        head=Head(state=state.desired.name, source=revision.source, ref=request.ref, revision=revision.commit),
        policy=state.desired.policy,
        path=revision.folder,
        is_pulled=True,
        is_current=not request.offline,
        refs=frozenset(refs),
        history=_history(revision.commit, mirror_path(revision.source), "--git-dir=."),
    )


def _of_directory(folder: Path, state: State) -> HeadFacts:
    head = Head(state=state.desired.name, source=str(folder), ref=None, revision=state.revision)
    root, commit = repository_root(folder), commit_of(head.revision)
    if root is None or commit is None:
        return HeadFacts(head=head, policy=state.desired.policy)
    branch, default = current_branch(folder), default_branch_of_origin(folder)
    refs: set[str | None] = {branch} if branch else set()
    if branch in ((default,) if default else _USUAL_DEFAULTS):
        refs.add(None)
    return HeadFacts(
        head=head._replace(ref=branch),
        policy=state.desired.policy,
        path=folder.relative_to(root).as_posix(),
        refs=frozenset(refs),
        history=_history(commit, folder),
    )


def _history(commit: str, repository: Path, *options: str) -> frozenset[str]:
    return frozenset(run_git(repository, *options, "rev-list", commit, "--").decode().split())
