"""`lock` pins what is declared and moves no pin; `update` moves pins to the tips of their refs."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from reconciler.app.asking import not_declared, resources_matching
from reconciler.app.cooldown import Cooldown
from reconciler.app.edits import Edit, Edits
from reconciler.app.pinning import Fetched, Pinner, at_its_place, pin_each
from reconciler.app.server_pins import ListedServers, lock_servers, update_servers
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.gated import GATED, usual_spelling
from reconciler.model.lock import Lock, Pin
from reconciler.model.spec import Desired, Resource
from reconciler.plan.candidates import Candidate
from reconciler.sources.registry import Sources


def lock(state_folder: str | Path | None = None, *, run_servers: bool = False) -> Edits:
    """What FAILs is pinned too, since it is declared; every host then holds it as blocked."""
    with (
        editing(state_folder) as state,
        state.sources() as online,
        state.sources(offline=True) as cache,
    ):
        pinner, cached = Pinner(state.desired, online), Pinner(state.desired, cache)

        _fetch_ahead(state, pinner, online)

        def fetch(resource: Resource) -> Fetched | None:
            old = state.lock.get(resource.name)
            if old is None or not _same_source(old, resource, state.desired):
                return pinner.newest(resource, old)
            if staleness(resource, old, state.desired):
                try:
                    return pinner.in_place(resource, old)
                except ReconcilerError:
                    return pinner.newest(resource, old)
            if state.desired.policy.llm_review and old.llm_verdict is None:
                return pinner.pinned(resource, old)
            try:
                return cached.pinned(resource, old)
            except DegradedError:
                return None  # a fresh pin is no reason to fetch

        pins, edits = _repin(state, _indexed(state.desired), fetch, lenient=False, locking=True)
        return _saved(state, pins, edits, lock_servers(state, run_servers=run_servers), repair_vault=True)


def _fetch_ahead(state: State, pinner: Pinner, sources: Sources) -> None:
    """For the stale pins: the tip of a new source or ref, and otherwise the pinned commit."""
    desired, at_tips, in_place = state.desired, [], []
    for resource in _indexed(desired):
        old = state.lock.get(resource.name)
        if old is None or not _same_source(old, resource, desired):
            at_tips.append(resource)
        elif staleness(resource, old, desired):
            in_place.append(old._replace(path=resource.path or old.path, exclude=resource.exclude))
    pinner.fetch_ahead(at_tips)
    sources.fetch(in_place)


def update(
    state_folder: str | Path | None = None,
    names: Sequence[str] = (),
    *,
    dry_run: bool = False,
    ignore_cooldown: bool = False,
    run_servers: bool = False,
) -> Edits:
    """With no name or with a pattern, a skill that upstream has dropped or broken is skipped and listed."""
    with editing(state_folder) as state, state.sources() as sources:
        desired = state.desired
        for named in (desired.resources[name] for name in names if name in desired.resources):
            if not named.index_name and named.kind != MCP_SERVER:
                message = f"'{named.name}' is a local {GATED[named.kind].noun}, and has no pin"
                raise InputError("usage", message, "Edit it in the desired state.")
        matching = resources_matching(desired, names)
        resources = [resource for resource in matching if resource.index_name]
        cooldown = Cooldown(state, sources, 0 if ignore_cooldown else desired.policy.cooldown_seconds)
        cooldown.fetch_ahead(resources)
        lenient = not names or any(name not in desired.resources for name in names)
        pins, edits = _repin(state, resources, cooldown.newest, lenient=lenient, locking=False)
        servers = update_servers(state, matching, run_servers=run_servers, by_name=not lenient)
        saved = _saved(state, pins, edits, servers, dry_run=dry_run)
        return saved._replace(warnings=[*cooldown.warnings, *saved.warnings], dry_run=dry_run)


def _saved(state: State, pins: Lock, edits: Sequence[Edit], servers: ListedServers, **options: bool) -> Edits:
    files = save(state, {}, pins, None, servers=servers.pins, **options)
    return Edits(sorted([*edits, *servers.edits], key=lambda edit: edit.name), files, warnings=servers.warnings)


def declared_as(desired: Desired, names: Iterable[str]) -> list[Resource]:
    meant = dict.fromkeys(map(usual_spelling, names))
    if unknown := [name for name in meant if name not in desired.resources]:
        raise InputError.of(not_declared(name, desired.resources) for name in unknown)
    return [desired.resources[name] for name in meant]


def _indexed(desired: Desired) -> list[Resource]:
    return [resource for resource in desired.resources.values() if resource.index_name]


def _repin(
    state: State,
    resources: Sequence[Resource],
    fetch: Callable[[Resource], Fetched | None],
    *,
    lenient: bool,
    locking: bool,
) -> tuple[Lock, list[Edit]]:
    indexed = {resource.name for resource in _indexed(state.desired)}
    pins = {name: pin for name, pin in state.lock.items() if name in indexed}
    edits = [Edit(name, "removed", previous=pin) for name, pin in state.lock.items() if name not in indexed]
    candidates, faults = _pin_all(state, resources, fetch)
    for candidate in candidates:
        name, pin = candidate.record.name, candidate.record.pin
        old = state.lock.get(name)
        if pin is None or (candidate.decision.outcome == "blocked" and not locking and not _same_content(old, pin)):
            edits.append(Edit.of(candidate, "refused", old))
            continue
        pins[name] = pin
        # `lock` sees an unchanged pin only when the cache has it, and must answer the same either way.
        if pin != old or not locking:
            edits.append(Edit.of(candidate, "unchanged" if pin == old else "updated" if old else "pinned", old))
    if faults and not lenient:
        raise InputError.of(dict.fromkeys(faults.values()))
    edits += [Edit(name, "skipped", fault=fault) for name, fault in faults.items()]
    judged = {edit.name for edit in edits}
    edits += [
        Edit(resource.name, "unchanged", pins[resource.name]) for resource in resources if resource.name not in judged
    ]
    return pins, edits


def _pin_all(
    state: State, resources: Sequence[Resource], fetch: Callable[[Resource], Fetched | None]
) -> tuple[list[Candidate], dict[str, Fault]]:
    """The skills that could be had, and each other's fault. An outage ends the command: what it hides is unknown."""
    candidates, faults = [], {}
    for resource, result in pin_each(resources, fetch, state.desired):
        if isinstance(result, Candidate):
            candidates.append(result)
            continue
        error = at_its_place(result, resource, state.desired)
        if isinstance(error, DegradedError) or error.code in ("no_repository", "no_ref"):
            raise error from result
        faults[resource.name] = error.faults[0]
    return candidates, faults


def _same_source(old: Pin, resource: Resource, desired: Desired) -> bool:
    return (old.url, old.ref) == desired.source_of(resource) and old.type == desired.index_of(resource).type


def _same_content(old: Pin | None, new: Pin) -> bool:
    return old is not None and old.digest == new.digest
