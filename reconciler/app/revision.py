"""Getting the revision of the desired state that a host should follow."""

import os
from collections.abc import Iterator
from contextlib import ExitStack

from reconciler.app.overlap import refuse_overlap_with_home
from reconciler.app.requests import Request, Revision
from reconciler.app.viewpoint import Viewpoint
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.reading import read_own_files
from reconciler.hermes.home import Home
from reconciler.model.urls import is_local
from reconciler.storage.files import real

__all__ = ["Revision", "is_pulled", "open_revision", "revisions"]


def open_revision(request: Request, home: Home, resources: ExitStack) -> Revision:
    """As this host gets it.

    The faults of a directory's own files are raised. Any other is returned, since revocations go ahead all the same.
    """
    *_, revision = revisions(request, home, resources)
    return revision


def revisions(request: Request, home: Home, resources: ExitStack, *, for_host: bool = True) -> Iterator[Revision]:
    """The revision as far as it is known before each wait for a base, and last the whole of it."""
    refuse_overlap_with_home(home)
    given, viewpoint = os.fspath(request.state or ""), Viewpoint(request, home.store, is_host=for_host)
    if is_pulled(request):
        from reconciler.app.pulling import pull

        stages = pull(viewpoint, given or ".", resources)
    else:
        folder = WorkingFolder.locate(os.path.join(given, request.path) if request.path else given)
        refuse_overlap_with_home(home, folder.path)
        stages = viewpoint.completing(Revision(str(real(folder.path)), read_own_files(folder, need_lock=False)))
    for revision in stages:
        yield revision
    if revision.bases or viewpoint.last_tips:
        from reconciler.app.base_tips import with_tips

        yield from with_tips(revision, viewpoint)


def is_pulled(request: Request) -> bool:
    """Whether the state is read from a commit, and not from a directory as it is."""
    return request.ref is not None or bool(request.allowed_signers) or _is_repository(os.fspath(request.state or ""))


def _is_repository(state: str) -> bool:
    if "://" in state or (state and not is_local(state) and not os.path.exists(state)):
        return True
    return bool(state) and os.path.isdir(f"{state}/objects") and os.path.isfile(f"{state}/HEAD")
