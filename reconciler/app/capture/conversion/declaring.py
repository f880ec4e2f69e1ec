"""Declaring one thing of a host: as a new entry, as a further target of an equal one, or in an entry's place."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from reconciler.app.capture.conversion import jobs, personas, plugins, servers
from reconciler.app.capture.conversion.judging import as_declared, judged, tree_of
from reconciler.app.capture.conversion.names import has_rival, names_for
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.model.address import CRON_JOB, MCP_SERVER, PERSONA, PLUGIN, full_name
from reconciler.model.errors import InputError, Place
from reconciler.model.gated import bare_name, entry_path
from reconciler.model.server import Server
from reconciler.plan.candidates import Candidate
from reconciler.storage.yaml_edit import DELETE


class Importer(NamedTuple):
    convert: Callable[[Original, str, PendingState], Converted]
    keys: Sequence[str]  # of an entry, that say what it is. The others say where it goes
    why_left: Callable[[Original], str] = lambda _: ""


IMPORTERS: Mapping[str, Importer] = {
    MCP_SERVER: Importer(servers.convert, servers.KEYS, servers.why_left),
    PLUGIN: Importer(plugins.convert, plugins.KEYS),
    CRON_JOB: Importer(jobs.convert, jobs.KEYS, jobs.why_left),
    PERSONA: Importer(personas.convert, personas.KEYS),
}


class Taken(NamedTuple):
    """When the candidate is blocked, nothing was declared."""

    candidate: Candidate
    converted: Converted

    @property
    def name(self) -> str:
        return self.candidate.record.name

    @property
    def is_blocked(self) -> bool:
        return self.candidate.decision.outcome == "blocked"


def declared_name(original: Original, pending: PendingState, neighbours: Collection[str] = ()) -> str | None:
    """The full name under which the state has it for its target."""
    desired = pending.desired
    for name in names_for(original, desired, neighbours):
        resource = desired.resources.get(full_name(original.kind, name))
        if resource and original.target.name in desired.targets_of(resource):
            return resource.name
    return None


def declare(original: Original, pending: PendingState, neighbours: Collection[str] = (), force: bool = False) -> Taken:
    """For what is not declared for its target. `force` overwrites what is in the way of its copy."""
    kind, desired = original.kind, pending.desired
    for name in names_for(original, desired, neighbours):
        if full_name(kind, name) in desired.resources:
            if taken := _join(original, full_name(kind, name), pending):
                return taken
        elif not has_rival(kind, name, desired):
            return _add(original, full_name(kind, name), pending, force)
    raise InputError("clash", "every name that it could have is taken", "Rename it.")


def replace(original: Original, name: str, pending: PendingState) -> Taken:
    """Key by key, so that the entry keeps its comments. An approval of other content goes."""
    importer, old = IMPORTERS[original.kind], pending.desired.entry_of(name)
    converted = importer.convert(original, bare_name(name), pending)
    new, path = converted.entry, entry_path(name)
    changes: dict[tuple[str, ...], Any] = {(*path, key): value for key, value in new.items() if old.get(key) != value}
    changes |= {(*path, key): DELETE for key in importer.keys if key in old and key not in new}
    approval = pending.desired.approvals.get(name)
    if approval and approval.digest != tree_of(name, converted).digest:
        changes["approvals", name] = DELETE
    return _take(name, converted, changes, original, pending)


def _add(original: Original, name: str, pending: PendingState, force: bool) -> Taken:
    converted = IMPORTERS[original.kind].convert(original, bare_name(name), pending)
    if not force and pending.is_in_the_way(converted):
        place = Place(pending.state.folder.label(converted.local or ""))
        raise InputError("clash", f"{place} holds something else", "Move that away, or declare it.", place)
    entry = converted.entry | pending.targets_key(original.kind, [original.target.name])
    return _take(name, converted, {entry_path(name): entry}, original, pending)


def _take(
    name: str, converted: Converted, changes: Mapping[tuple[str, ...], Any], original: Original, pending: PendingState
) -> Taken:
    state = pending.after(changes, [original.target.name])
    taken = Taken(judged(name, converted, state.desired), converted)
    if not taken.is_blocked:
        pending.take(name, converted, state)
    return taken


def _join(original: Original, name: str, pending: PendingState) -> Taken | None:
    """None when what has that name is something else."""
    declared, target = as_declared(name, pending), original.target.name
    if declared is None or not _may_be_same(original, name, pending):
        return None
    converted = IMPORTERS[original.kind].convert(original, bare_name(name), pending)
    if original.kind == MCP_SERVER:
        is_same = servers.is_same(Server.from_data("", declared.entry), Server.from_data("", converted.entry))
    else:
        is_same = tree_of(name, declared).digest == tree_of(name, converted).digest
    if not is_same:
        return None
    targets = [*pending.taking(original.kind, pending.desired.targets_of(pending.desired.resources[name])), target]
    state = pending.after({(*entry_path(name), "targets"): targets}, [target])
    taken = Taken(judged(name, declared, state.desired), converted)
    if not taken.is_blocked:
        pending.state = state
    return taken


def _may_be_same(original: Original, name: str, pending: PendingState) -> bool:
    """It spares a listing of a server that starts otherwise."""
    if original.target.name in pending.desired.targets_of(pending.desired.resources[name]):
        return False
    if original.kind == MCP_SERVER and (declared := servers.declared_server(bare_name(name), pending)):
        return servers.launch_of(original, declared.name, pending).server.launch == declared.launch
    return True
