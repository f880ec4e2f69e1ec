"""Pulling the desired state from a Git repository."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from reconciler.app.releases import Release, newest_release
from reconciler.app.requests import Request, Revision
from reconciler.app.viewpoint import Viewpoint
from reconciler.desired.load import validator_key
from reconciler.desired.reading import read_own_files
from reconciler.desired.remote import Remote
from reconciler.desired.state import State
from reconciler.git.mirror import Mirror
from reconciler.git.releases import is_pattern
from reconciler.git.signatures import require_signature
from reconciler.host.applied import Applied
from reconciler.host.heads import read_heads
from reconciler.host.last_good import last_good_state
from reconciler.host.vault import Vault
from reconciler.kinds.registry import tree_kinds
from reconciler.model.errors import InputError, Place, ReconcilerError, RefusedError
from reconciler.model.groups import applies_to
from reconciler.model.inventory import canonical
from reconciler.model.tree import short
from reconciler.model.urls import source_key
from reconciler.plan.changes import Notices
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.codec import decoded
from reconciler.storage.records import DamagedError


def pull(viewpoint: Viewpoint, state: str, resources: ExitStack) -> Iterator[Revision]:
    """What is wrong with the revision is yielded, not raised, since there may be a last good one."""
    request = viewpoint.request
    remote = Remote.parse(state, request.ref, request.path)
    if request.allowed_signers and not request.allowed_signers.is_file():
        place = Place(str(request.allowed_signers))
        raise InputError("usage", "there is no such file", "Correct --allowed-signers.", place)
    return _Puller(viewpoint, remote, resources).revisions()


class _Puller:
    def __init__(self, viewpoint: Viewpoint, remote: Remote, resources: ExitStack) -> None:
        self._viewpoint, self._request, self._store = viewpoint, viewpoint.request, viewpoint.store
        self._remote, applied = remote, viewpoint.applied
        self._last = applied if applied and source_key(applied.source) == source_key(remote.url) else None
        self._mirror = Mirror(remote.url, remote.url, offline=self._request.offline, existed=self._last is not None)
        resources.enter_context(self._mirror.objects)
        self._receipt = cache_root() / "pulls" / key_of(canonical(remote))

    def revisions(self) -> Iterator[Revision]:
        remote, commit = self._remote, None
        try:
            advertised = self._mirror.advertised(remote.ref)
            if self._last and (unmoved := self._unmoved(self._last, advertised)):
                yield unmoved
                return
            release = self._release()
            commit = tip = self._mirror.tip(release.ref)
            read = self._mirror.read(tip, release.ref, lambda: self._read(tip, release))
            for revision in self._viewpoint.completing(read):
                yield revision
            if tip in advertised and revision.state and not (revision.state.lock_faults or revision.error):
                remember(self._receipt, [self._receipt_for(revision, advertised), *release.warnings])
        except ReconcilerError as error:
            yield Revision(remote.url, None, pulled=True, commit=commit, error=error, path=remote.path)

    def _release(self) -> Release:
        remote = self._remote
        if remote.ref is None or not is_pattern(remote.ref):
            return Release(remote.ref)
        last = read_heads(self._store, remote.url, remote.ref).tag
        return newest_release(self._mirror, remote.ref, last, self._request)

    def _read(self, commit: str, release: Release) -> Revision:
        remote, history = self._remote, self._verified_history(commit, release)
        folder = remote.folder_in(self._mirror.objects, commit)
        if self._last and remote.path is None and not self._request.take_over:
            _refuse_other_folder(self._last, folder.path, self._request)
        folder.fetch()
        state = read_own_files(folder, need_lock=False)
        if remote.url.startswith("/"):
            state = state._replace(base=Path(remote.url, folder.path))
        revision = Revision(remote.url, state, pulled=True, commit=commit, folder=folder.path, path=remote.path)
        return revision._replace(history=history, tag=release.tag, notices=Notices(warnings=release.warnings))

    def _verified_history(self, commit: str, release: Release) -> tuple[str, ...]:
        """The commit and its ancestors, where only signed ones or releases are followed."""
        signers, remote = self._request.allowed_signers, self._remote
        if signers is None and release.tag is None:
            return ()
        history = read_heads(self._store, remote.url, remote.ref).commits
        if signers and release.tag is None:  # a release was chosen for its signature
            require_signature(self._mirror, remote.ref, commit, signers)
        if commit in history[1:]:
            message = f"commit {short(commit)} is an ancestor of {short(history[0])}, which this host has applied"
            raise RefusedError(
                "bad_revision", message, f"To go back, revert in a new {'signed ' if signers else ''}commit."
            )
        return history if history[:1] == (commit,) else tuple(self._mirror.git.rev_list(commit).split())

    def _unmoved(self, last: Applied, advertised: str) -> Revision | None:
        """The applied state, when an earlier pull read that very state where upstream still points."""
        remote, state = self._remote, last_good_state(self._store, last)
        revision = Revision(remote.url, state, pulled=True, commit=last.revision, folder=last.folder, path=remote.path)
        revision = revision._replace(bases=tuple(tip.pin for tip in last.tips))
        receipt, *warnings = recall(self._receipt, partial(decoded, tuple[str, ...])) or [""]
        if not advertised or receipt != self._receipt_for(revision, advertised):
            return None
        if (self._request.allowed_signers or is_pattern(remote.ref)) and self._last_verified() != last.revision:
            return None
        revision = revision._replace(notices=Notices(warnings=tuple(warnings)))
        return revision if self._vault_has_what_the_state_holds(last) else None

    def _vault_has_what_the_state_holds(self, last: Applied) -> bool:
        """This host's local and vendored trees, which only the commit could supply otherwise."""
        declared = [tree for kind in tree_kinds() for tree in last.desired.of_kind(kind.about.name).values()]
        trees = [tree for tree in declared if tree.local or last.vendored]
        if any(tree.groups for tree in trees):
            groups = self._viewpoint.groups_in(last.desired)
            trees = [tree for tree in trees if applies_to(tree.groups, groups)]
        vault, digests = Vault(self._store), {**{name: pin.digest for name, pin in last.lock.items()}, **last.local}
        return all(tree.name in digests and vault.read(digests[tree.name]) for tree in trees)

    def _last_verified(self) -> str | None:
        try:
            return next(iter(read_heads(self._store, self._remote.url, self._remote.ref).commits), None)
        except DamagedError:
            return None  # the full pull reports it

    def _receipt_for(self, revision: Revision, advertised: str) -> str:
        """A key of everything that decides what a pull gives, and of what it gave."""
        assert revision.state
        signers = self._request.allowed_signers
        asked = validator_key(), advertised, b"signers:" + signers.read_bytes() if signers else b""
        groups = " ".join(sorted(self._viewpoint.groups_in(revision.state.desired)))
        return key_of(*asked, groups, revision.commit or "", revision.folder or "", *_content_of(revision.state))


def _content_of(state: State) -> list[str | bytes]:
    files = [index.snapshot for index in state.desired.indexes.values() if index.snapshot]
    snapshots = [state.read(file) or b"" for file in files]
    data = {key: value for key, value in state.desired.revoking_at_tips({}).data.items() if key != "revoked_at_tips"}
    declared = data, state.lock, state.servers, state.attachments()
    return [str(state.base), *map(canonical, declared), *snapshots]


def _refuse_other_folder(last: Applied, folder: str, request: Request) -> None:
    """Once the real state is deleted, an example beside it must not be taken for it."""
    if last.folder not in (None, folder):
        message = f"the desired state was in {last.folder}, and the one found now is in {folder}"
        raise RefusedError(
            "bad_revision", message, f"If it was moved on purpose, apply once with {request.take_over_options}."
        )
