"""Completing a request with what the host remembers, and deciding what it remembers next."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from reconciler.app.requests import Request, Revision
from reconciler.app.revision import is_pulled, open_revision
from reconciler.desired.folders import WorkingFolder
from reconciler.hermes.home import Home
from reconciler.host.applied import read_applied_if_whole
from reconciler.host.following import Following, read_following, read_recorded
from reconciler.host.heads import read_heads
from reconciler.model.errors import InputError, RefusedError, did_you_mean
from reconciler.model.spec import Desired
from reconciler.model.urls import is_path, source_key
from reconciler.plan.changes import Notices
from reconciler.storage.store import Store


class Followed(NamedTuple):
    request: Request  # with nothing left out
    before: Following
    asked: Request

    def open_revision(self, home: Home, resources: ExitStack) -> Revision:
        return self.checked(open_revision(self.request, home, resources))

    def checked(self, revision: Revision) -> Revision:
        """With a warning of what the host stops checking, and of a group that the state does not have."""
        warnings = list(self._unknown_groups(revision.state.desired)) if revision.state and not revision.error else []
        if self.before.signers and not self.request.allowed_signers:
            warnings.append(
                "--take-over drops the allowed signers. To keep checking signatures, add --allowed-signers."
            )
        return revision._replace(notices=revision.notices.then(Notices(warnings=tuple(warnings))))

    @property
    def leaves_its_url(self) -> str:
        """A warning, where only the current directory keeps the host from what it follows."""
        if self.before.url is None or self.request.state or is_pulled(self.request):
            return ""
        return f"this takes the desired state in the current directory, and the host follows {self.before.url}"

    def _unknown_groups(self, desired: Desired) -> Iterator[str]:
        """One that is new may be mistyped. One that the state has dropped must stop no host."""
        for group in (group for group in self.request.groups or () if group not in desired.groups):
            if group not in self.before.groups:
                remedy = did_you_mean(group, desired.groups, "Declare it under `groups`.")
                raise InputError("usage", f"--group {group}: the desired state has no such group", remedy)
            yield f"this host was put in the group '{group}', which the desired state no longer has"

    def after(self, revision: Revision) -> Following:
        """A URL, a ref or a path that led to no state may be mistyped, so it replaces nothing."""
        request = self.request
        signers = os.path.abspath(request.allowed_signers) if request.allowed_signers else None
        kept = self.before._replace(report=request.report or None, groups=tuple(request.groups or ()))
        if revision.commit and not (revision.error and revision.error.code == "no_state"):
            return kept._replace(url=revision.source, ref=request.ref, path=revision.path, signers=signers)
        if request.take_over and not revision.pulled:
            return kept._replace(url=None, ref=None, path=None, signers=None)
        if self.asked.state and not revision.pulled:
            return kept._replace(url=None)
        return kept._replace(signers=signers or kept.signers)


def follow(asked: Request, store: Store) -> Followed:
    before = read_following(store)
    request = _with_place_and_groups(asked, before)
    if not request.state and not _is_in_a_state(request):
        applied = read_applied_if_whole(store)
        request = request._replace(state=before.url or (applied and applied.source))
    signers = None if request.take_over else before.signers
    is_same = _is_same_repository(request, before) and bool(request.state or signers or request.ref)
    if is_same or (is_pulled(request) and not request.take_over):
        return Followed(_checking_as_before(_pulling_as_before(request, before, signers), store), before, asked)
    if signers:
        message = f"this host applies only signed revisions of {before.url}, and a directory has no signature"
        raise RefusedError("guard", message, "Name that URL with --state. To drop the signers, add --take-over.")
    return Followed(request, before, asked)


def _with_place_and_groups(request: Request, before: Following) -> Request:
    """An empty value clears what is remembered."""
    if request.report:
        from reconciler.app.reporting import check_place

        request = request._replace(report=check_place(request.report))
    groups = before.groups if request.groups is None else sorted(set(filter(None, request.groups)))
    return request._replace(report=before.report if request.report is None else request.report, groups=groups)


def _pulling_as_before(request: Request, before: Following, signers: str | None) -> Request:
    keeps_path = request.path is None and not _names_a_folder(request)
    return request._replace(
        ref=before.ref if request.ref is None else request.ref,
        path=before.path if keeps_path else request.path,
        allowed_signers=request.allowed_signers or (Path(signers) if signers else None),
    )


def _checking_as_before(request: Request, store: Store) -> Request:
    """An earlier release recorded no signers, but only a host that had some kept a history of revisions."""
    if request.allowed_signers or request.take_over or read_recorded(store):
        return request
    applied = read_applied_if_whole(store)
    if applied and source_key(_located(request)[0]) == source_key(applied.source):
        heads = read_heads(store, applied.source, applied.ref)
        if heads.commits[:1] == (applied.revision,) and heads.tag is None:
            message = "this host last applied a signed revision, and has no record of its signers"
            raise RefusedError("guard", message, "Give --allowed-signers once more. To drop them, add --take-over.")
    return request


def _is_in_a_state(request: Request) -> bool:
    try:
        WorkingFolder.locate(request.path)
    except InputError:
        return False
    return True


def _is_same_repository(request: Request, before: Following) -> bool:
    return before.url is not None and source_key(_located(request)[0]) == source_key(before.url)


def _names_a_folder(request: Request) -> bool:
    """A directory inside a repository is its own path."""
    return _located(request)[1] is not None


def _located(request: Request) -> tuple[str, str | None]:
    given = os.fspath(request.state or ".")
    if not is_path(given):
        return given, None
    from reconciler.desired.remote import Remote

    remote = Remote.parse(given, None)
    return remote.url, remote.path
