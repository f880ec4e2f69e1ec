"""The rules of a dispatch: a desired state that is named, else the last applied, else one at hand."""

import os
from contextlib import ExitStack
from pathlib import Path

from reconciler.dispatch.rules import Rules
from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, read_applied
from reconciler.host.following import read_following
from reconciler.model.errors import InputError
from reconciler.model.urls import is_local


def load_rules(state: str | Path | None, ref: str | None, home: Home, *, offline: bool) -> Rules:
    applied, given = read_applied(home.store), os.fspath(state or "")
    # A host that follows a URL has its last good revision, checked as that apply was told to check it.
    if applied and ref in (None, applied.ref) and (not given or (given == applied.source and not is_local(given))):
        return Rules.last_applied(home, applied)
    try:
        return _from_state(given, ref, home, applied, offline)
    except InputError as error:
        if given or ref or error.code != "no_state":
            raise
        return Rules.unknown(home)


def _from_state(given: str, ref: str | None, home: Home, applied: Applied | None, offline: bool) -> Rules:
    from reconciler.app.requests import Request
    from reconciler.app.revision import open_revision

    with ExitStack() as resources:
        request = Request(given, ref=ref, offline=offline, groups=read_following(home.store).groups)
        revision = open_revision(request, home, resources)
        if revision.error:
            raise revision.error
        assert revision.state
        desired, state = revision.state.desired, revision.state
        snapshots = {index.snapshot: state.read(index.snapshot) for index in desired.indexes.values() if index.snapshot}
    revoked = (*desired.policy.revoked, *(applied.desired.policy.revoked if applied else ()))
    desired = desired._replace(policy=desired.policy._replace(revoked=revoked))
    return Rules(home, desired, revision.state.base, snapshots.get)
