"""Getting the revision of the desired state that a host should follow."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from reconciler.app.overlap import refuse_overlap_with_home
from reconciler.app.requests import Request
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import State, read_state
from reconciler.hermes.home import Home
from reconciler.host.applied import read_applied_if_whole
from reconciler.host.heads import read_history
from reconciler.model.errors import InputError, Place, ReconcilerError, RefusedError
from reconciler.model.tree import short
from reconciler.model.urls import is_local, source_key
from reconciler.storage.files import real


class Revision(NamedTuple):
    source: str  # the URL, or the folder
    state: State | None  # None when `error` says why there is none
    pulled: bool = False  # from a repository, and not read from a folder
    commit: str | None = None
    folder: str | None = None  # of the state in that commit
    error: ReconcilerError | None = None
    history: tuple[str, ...] = ()  # to remember, once anything of a signed revision is applied


def open_revision(request: Request, home: Home, resources: ExitStack) -> Revision:
    """A folder's faults are raised. A pulled revision's are returned, since there may be a last good one."""
    refuse_overlap_with_home(home)
    given = os.fspath(request.state or "")
    if request.ref is not None or request.allowed_signers or _is_repository(given):
        return _pull(request, given or ".", home, resources)
    folder = WorkingFolder.locate(given)
    refuse_overlap_with_home(home, folder.path)
    state = read_state(folder, need_lock=False)
    return Revision(str(real(folder.path)), state)


def _is_repository(state: str) -> bool:
    if "://" in state or (state and not is_local(state) and not os.path.exists(state)):
        return True
    return bool(state) and os.path.isdir(f"{state}/objects") and os.path.isfile(f"{state}/HEAD")


def _pull(request: Request, state: str, home: Home, resources: ExitStack) -> Revision:
    from reconciler.desired.remote import Remote
    from reconciler.git.mirror import Mirror
    from reconciler.git.signatures import require_signature

    remote = Remote.parse(state, request.ref)
    if request.allowed_signers and not request.allowed_signers.is_file():
        place = Place(str(request.allowed_signers))
        raise InputError("usage", "there is no such file", "Correct --allowed-signers.", place)
    last = read_applied_if_whole(home.store)
    existed = last is not None and source_key(last.source) == source_key(remote.url)
    mirror = Mirror(remote.url, remote.url, offline=request.offline, existed=existed)
    resources.enter_context(mirror.objects)
    revision = Revision(remote.url, None, pulled=True)

    def read(commit: str) -> Revision:
        history = read_history(home.store, remote.url, remote.ref) if request.allowed_signers else []
        if request.allowed_signers:
            require_signature(mirror, remote.ref, commit, request.allowed_signers)
            _refuse_ancestor(commit, history)
            history = history if history[:1] == [commit] else mirror.git.rev_list(commit).split()
        folder = remote.folder_in(mirror.objects, commit)
        if remote.path is None and not request.take_over:
            _refuse_other_folder(home, remote.url, folder.path)
        state = read_state(folder, need_lock=False)
        if remote.url.startswith("/"):
            state = state._replace(base=Path(remote.url, folder.path))
        return revision._replace(state=state, folder=folder.path, history=tuple(history))

    try:
        commit = mirror.tip(remote.ref)
        revision = revision._replace(commit=commit)
        return mirror.read(commit, remote.ref, lambda: read(commit))
    except ReconcilerError as error:
        return revision._replace(error=error)


def _refuse_ancestor(commit: str, history: list[str]) -> None:
    if commit in history[1:]:
        message = f"commit {short(commit)} is an ancestor of {short(history[0])}, which this host has applied"
        raise RefusedError("bad_revision", message, "To go back, revert in a new signed commit.")


def _refuse_other_folder(home: Home, url: str, folder: str) -> None:
    """Once the real state is deleted, an example beside it must not be taken for it."""
    last = read_applied_if_whole(home.store)
    if last and source_key(last.source) == source_key(url) and last.folder not in (None, folder):
        message = f"the desired state was in {last.folder}, and the one found now is in {folder}"
        raise RefusedError("bad_revision", message, "If it was moved on purpose, apply once with --take-over.")
