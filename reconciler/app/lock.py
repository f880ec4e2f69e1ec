"""`lock` pins what is declared and moves no pin; `update` moves pins to the tips of their refs."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from reconciler.app.asking import skills_matching
from reconciler.app.cooldown import Cooldown
from reconciler.app.edits import Edit, Edits
from reconciler.app.pinning import Fetched, Pinner, at_its_place, pin_each
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Skill
from reconciler.plan.candidates import Candidate
from reconciler.sources.registry import Sources


def lock(state_folder: str | Path | None = None) -> Edits:
    """A skill that FAILs is pinned too, since it is declared; every host then holds it as blocked."""
    with (
        editing(state_folder) as state,
        state.sources() as online,
        state.sources(offline=True) as cache,
    ):
        pinner, cached = Pinner(state.desired, online), Pinner(state.desired, cache)

        _fetch_ahead(state, pinner, online)

        def fetch(skill: Skill) -> Fetched | None:
            old = state.lock.get(skill.name)
            if old is None or not _same_source(old, skill, state.desired):
                return pinner.newest(skill, old)
            if staleness(skill, old, state.desired):
                try:
                    return pinner.in_place(skill, old)
                except ReconcilerError:
                    return pinner.newest(skill, old)
            if state.desired.policy.llm_review and old.llm_verdict is None:
                return pinner.pinned(skill, old)
            try:
                return cached.pinned(skill, old)
            except DegradedError:
                return None  # a fresh pin is no reason to fetch

        return _repin(state, _indexed(state.desired), fetch, lenient=False, locking=True)


def _fetch_ahead(state: State, pinner: Pinner, sources: Sources) -> None:
    """For the stale pins: the tip of a new source or ref, and otherwise the pinned commit."""
    desired, at_tips, in_place = state.desired, [], []
    for skill in _indexed(desired):
        old = state.lock.get(skill.name)
        if old is None or not _same_source(old, skill, desired):
            at_tips.append(skill)
        elif staleness(skill, old, desired):
            in_place.append(old._replace(path=skill.path or old.path, exclude=skill.exclude))
    pinner.fetch_ahead(at_tips)
    sources.fetch(in_place)


def update(
    state_folder: str | Path | None = None,
    names: Sequence[str] = (),
    *,
    dry_run: bool = False,
    ignore_cooldown: bool = False,
) -> Edits:
    """With no name or with a pattern, a skill that upstream has dropped or broken is skipped and listed."""
    with editing(state_folder) as state, state.sources() as sources:
        desired = state.desired
        for skill in (desired.skills[name] for name in names if name in desired.skills):
            if skill.local:
                raise InputError("usage", f"'{skill.name}' is a local skill, and has no pin", "Edit its directory.")
        skills = [skill for skill in skills_matching(desired, names) if skill.index_name]
        cooldown = Cooldown(state, sources, 0 if ignore_cooldown else desired.policy.cooldown_seconds)
        cooldown.fetch_ahead(skills)
        lenient = not names or any(name not in desired.skills for name in names)
        edits = _repin(state, skills, cooldown.newest, lenient=lenient, locking=False, dry_run=dry_run)
        return edits._replace(warnings=cooldown.warnings, dry_run=dry_run)


def declared_as(desired: Desired, names: Iterable[str]) -> list[Skill]:
    unknown = [name for name in names if name not in desired.skills]
    if unknown:
        remedies = {name: did_you_mean(name, desired.skills, "Check the name.") for name in unknown}
        raise InputError.of(Fault("not_found", f"no skill '{n}' is declared", remedy) for n, remedy in remedies.items())
    return [desired.skills[name] for name in dict.fromkeys(names)]


def _indexed(desired: Desired) -> list[Skill]:
    return [skill for skill in desired.skills.values() if skill.index_name]


def _repin(
    state: State,
    skills: Sequence[Skill],
    fetch: Callable[[Skill], Fetched | None],
    *,
    lenient: bool,
    locking: bool,
    dry_run: bool = False,
) -> Edits:
    indexed = {skill.name for skill in _indexed(state.desired)}
    pins = {name: pin for name, pin in state.lock.items() if name in indexed}
    edits = [Edit(name, "removed", previous=pin) for name, pin in state.lock.items() if name not in indexed]
    candidates, faults = _pin_all(state, skills, fetch)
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
    edits += [Edit(skill.name, "unchanged", pins[skill.name]) for skill in skills if skill.name not in judged]
    files = save(state, {}, pins, repair_vault=locking, dry_run=dry_run)
    return Edits(sorted(edits, key=lambda edit: edit.name), files)


def _pin_all(
    state: State, skills: Sequence[Skill], fetch: Callable[[Skill], Fetched | None]
) -> tuple[list[Candidate], dict[str, Fault]]:
    """The skills that could be had, and each other's fault. An outage ends the command: what it hides is unknown."""
    candidates, faults = [], {}
    for skill, result in pin_each(skills, fetch, state.desired):
        if isinstance(result, Candidate):
            candidates.append(result)
            continue
        error = at_its_place(result, skill, state.desired)
        if isinstance(error, DegradedError) or error.code in ("no_repository", "no_ref"):
            raise error from result
        faults[skill.name] = error.faults[0]
    return candidates, faults


def _same_source(old: Pin, skill: Skill, desired: Desired) -> bool:
    return (old.url, old.ref) == desired.source_of(skill) and old.type == desired.index_of(skill).type


def _same_content(old: Pin | None, new: Pin) -> bool:
    return old is not None and old.digest == new.digest
