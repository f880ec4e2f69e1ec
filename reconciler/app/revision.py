"""Getting the revision of the desired state that a host should follow."""

import os
from contextlib import ExitStack

from reconciler.app.overlap import refuse_overlap_with_home
from reconciler.app.requests import Request, Revision
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import read_state
from reconciler.hermes.home import Home
from reconciler.model.urls import is_local
from reconciler.storage.files import real

__all__ = ["Revision", "is_pulled", "open_revision"]


def open_revision(request: Request, home: Home, resources: ExitStack) -> Revision:
    """A directory's faults are raised. A pulled revision's are returned, since there may be a last good one."""
    refuse_overlap_with_home(home)
    given = os.fspath(request.state or "")
    if is_pulled(request):
        from reconciler.app.pulling import pull

        return pull(request, given or ".", home.store, resources)
    folder = WorkingFolder.locate(os.path.join(given, request.path) if request.path else given)
    refuse_overlap_with_home(home, folder.path)
    state = read_state(folder, need_lock=False)
    return Revision(str(real(folder.path)), state)


def is_pulled(request: Request) -> bool:
    """Whether the state is read from a commit, and not from a directory as it is."""
    return request.ref is not None or bool(request.allowed_signers) or _is_repository(os.fspath(request.state or ""))


def _is_repository(state: str) -> bool:
    if "://" in state or (state and not is_local(state) and not os.path.exists(state)):
        return True
    return bool(state) and os.path.isdir(f"{state}/objects") and os.path.isfile(f"{state}/HEAD")
