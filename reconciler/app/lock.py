"""`lock` pins what is declared and moves no pin; `update` moves pins to the tips of their refs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.app.asking import not_declared
from reconciler.app.base_pins import base_edits, bases_meant, with_pinned_bases
from reconciler.app.cooldown import Cooldown
from reconciler.app.earlier_findings import new_findings
from reconciler.app.edits import Edit, Edits
from reconciler.app.pinning import Fetched, Pinner, at_its_place, pin_each
from reconciler.app.server_pins import lock_servers, update_servers
from reconciler.app.update_choice import Choice, choose, staging_entries
from reconciler.desired.edit import Entries, editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.gated import usual_spelling
from reconciler.model.lock import Lock, Pin, Pins
from reconciler.model.spec import Desired, Resource
from reconciler.plan.candidates import Candidate
from reconciler.sources.registry import Sources


class _Pinned(NamedTuple):
    """Of the versions that hosts share, or of one group's own."""

    pins: Pins
    edits: Sequence[Edit]
    warnings: Sequence[str]


def lock(state_folder: str | Path | None = None, *, run_servers: bool = False) -> Edits:
    """What FAILs is pinned too, since it is declared; every host then holds it as blocked."""
    with editing(state_folder, with_pinned_bases) as state:
        results = {group: _lock(state, group, view, run_servers) for group, view in state.scopes().items()}
        return _saved(state, results, {}, repair_vault=True)


def _lock(whole: State, group: str | None, state: State, run_servers: bool) -> _Pinned:
    names = set(state.owners if group else state.desired.resources) - whole.inherited.of(group).names
    resources = [resource for resource in _indexed(state.desired) if resource.name in names]
    borrowed = _borrowed(whole, state, names)
    state = state._replace(lock={**state.lock, **borrowed.lock}, servers={**state.servers, **borrowed.servers})
    with state.sources() as online, state.sources(offline=True) as cache:
        pinner, cached = Pinner(state.desired, online), Pinner(state.desired, cache)
        _fetch_ahead(state, resources, pinner, online)
        fetch = partial(_fetch_unmoved, state, pinner, cached)
        pins, edits = _repin(state, resources, fetch, lenient=False, locking=True)
    servers = lock_servers(state, run_servers=run_servers, only=names)
    edits = [
        edit._replace(action="pinned") if edit.name in borrowed.names and edit.action == "unchanged" else edit
        for edit in (*edits, *servers.edits)
        if group is None or edit.name in names
    ]
    return _Pinned(Pins(pins, servers.pins), edits, servers.warnings)


def _borrowed(whole: State, state: State, names: Collection[str]) -> Pins:
    """What has no pin starts from that of another version, so that moving an entry moves no content."""
    desired, found = state.desired, Pins()
    for group in (*whole.group_pins, None):
        pins = whole.pins.of(group).only(set(names) - state.pins.common.names)
        resources = [desired.resources[name] for name in pins.lock]
        others = [r.name for r in resources if not (r.index_name and _same_source(pins.lock[r.name], r, desired))]
        found = found.with_those_of(pins.without(others))
    return found


def _fetch_unmoved(state: State, pinner: Pinner, cached: Pinner, resource: Resource) -> Fetched | None:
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


def _fetch_ahead(state: State, resources: Sequence[Resource], pinner: Pinner, sources: Sources) -> None:
    """For the stale pins: the tip of a new source or ref, and otherwise the pinned commit."""
    desired, at_tips, in_place = state.desired, [], []
    for resource in resources:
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
    group: str | None = None,
) -> Edits:
    """With no name or with a pattern, a skill that upstream has dropped or broken is skipped and listed."""

    def with_moved_bases(own: State) -> State:
        moved = [] if group else bases_meant(own.desired, names)
        return with_pinned_bases(own, moved, ignore_cooldown=ignore_cooldown, by_name=bool(names))

    with editing(state_folder, with_moved_bases) as state:
        choice = choose(state, names, group)
        results = {
            owner: _update(view, resources, choice, ignore_cooldown=ignore_cooldown, run_servers=run_servers)
            for owner, (view, resources) in choice.resources.items()
        }
        entries = staging_entries(state, group, results[group].edits) if group else {}
        saved = _saved(state, results, entries, dry_run=dry_run)
        return saved._replace(warnings=[*saved.warnings, *choice.warnings], dry_run=dry_run)


def _update(
    state: State, chosen: Sequence[Resource], choice: Choice, *, ignore_cooldown: bool, run_servers: bool
) -> _Pinned:
    resources = [resource for resource in chosen if resource.index_name]
    with state.sources() as sources:
        cooldown = Cooldown(state, sources, 0 if ignore_cooldown else state.desired.policy.cooldown_seconds)
        cooldown.fetch_ahead(resources)
        pins, edits = _repin(state, resources, cooldown.newest, lenient=not choice.by_name, locking=False)
        edits = [_with_new_findings(edit, state.desired, sources) for edit in edits]
    servers = update_servers(state, chosen, run_servers=run_servers, by_name=choice.by_name)
    edits = [edit for edit in edits if edit.action != "removed" or not state.desired.within]
    return _Pinned(Pins(pins, servers.pins), [*edits, *servers.edits], [*cooldown.warnings, *servers.warnings])


def _with_new_findings(edit: Edit, desired: Desired, sources: Sources) -> Edit:
    if edit.decision is None:
        return edit
    return edit._replace(
        new_findings=new_findings(edit.name, edit.digest, edit.decision, desired, edit.previous, sources)
    )


def _saved(state: State, results: Mapping[str | None, _Pinned], entries: Entries, **options: bool) -> Edits:
    """Of a group's pins, `save` keeps those of its own versions."""
    common = results[None].pins if None in results else state.pins.common
    groups = {**state.group_pins, **{group: result.pins for group, result in results.items() if group}}
    files = save(state, entries, common.lock, None, servers=common.servers, group_pins=groups, **options)
    edits = [edit._replace(group=group) for group, result in results.items() for edit in result.edits]
    warnings = [warning for result in results.values() for warning in result.warnings]
    return Edits(sorted(edits, key=lambda edit: edit.name), files, warnings=warnings, bases=base_edits(state))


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
