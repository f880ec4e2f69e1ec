"""`lock` pins what is declared and moves no pin; `update` moves pins to the tips of their refs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from reconciler.app.edits import Edit, Edits
from reconciler.app.pinning import Fetched, Pinner, at_its_place, judge
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.host.profiles import in_batches, profiles
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Skill
from reconciler.plan.candidates import Candidate
from reconciler.sources.mirror import Mirrors


def lock(state_folder: str | Path | None = None) -> Edits:
    """A skill that FAILs is pinned too, since it is declared; every host then holds it as blocked."""
    with editing(state_folder) as state, Mirrors(state.base) as online, Mirrors(state.base, offline=True) as cache:
        pinner, cached = Pinner(state.desired, online), Pinner(state.desired, cache)

        def fetch(skill: Skill) -> Fetched | None:
            old = state.lock.get(skill.name)
            if old is None or (old.url, old.ref) != state.desired.source_of(skill):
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


def update(state_folder: str | Path | None = None, names: Sequence[str] = ()) -> Edits:
    """Without `names`, every skill; one that upstream has dropped or broken is then skipped and listed."""
    with editing(state_folder) as state, Mirrors(state.base) as mirrors:
        skills = declared_as(state.desired, names) if names else _indexed(state.desired)
        for skill in skills:
            if skill.local:
                raise InputError("usage", f"'{skill.name}' is a local skill, and has no pin", "Edit its folder.")
        pinner = Pinner(state.desired, mirrors)
        return _repin(
            state, skills, lambda s: pinner.newest(s, state.lock.get(s.name)), lenient=not names, locking=False
        )


def declared_as(desired: Desired, names: Iterable[str]) -> list[Skill]:
    unknown = [name for name in names if name not in desired.skills]
    if unknown:
        remedies = {name: did_you_mean(name, desired.skills, "Check the name.") for name in unknown}
        raise InputError.of(Fault("not_found", f"no skill '{n}' is declared", remedy) for n, remedy in remedies.items())
    return [desired.skills[name] for name in dict.fromkeys(names)]


def _indexed(desired: Desired) -> list[Skill]:
    return [skill for skill in desired.skills.values() if skill.index_name]


def _repin(
    state: State, skills: Sequence[Skill], fetch: Callable[[Skill], Fetched | None], *, lenient: bool, locking: bool
) -> Edits:
    indexed = {skill.name for skill in _indexed(state.desired)}
    pins = {name: pin for name, pin in state.lock.items() if name in indexed}
    edits = [Edit(name, "removed", previous=pin) for name, pin in state.lock.items() if name not in indexed]
    faults: dict[str, Fault] = {}
    for candidate in _judge_all(_fetch_all(state, skills, fetch, faults), state.desired, faults):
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
    return Edits(sorted(edits, key=lambda edit: edit.name), save(state, {}, pins))


def _fetch_all(
    state: State, skills: Sequence[Skill], fetch: Callable[[Skill], Fetched | None], faults: dict[str, Fault]
) -> Iterator[Fetched]:
    """A skill's own fault goes to `faults`. An outage ends the command: what it hides is unknown."""
    pinned_urls = {pin.url for pin in state.lock.values()}
    for skill in skills:
        try:
            if fetched := fetch(skill):
                yield fetched
        except ReconcilerError as cause:
            error = at_its_place(cause, skill, state.desired, pinned=state.desired.source_of(skill)[0] in pinned_urls)
            if isinstance(error, DegradedError) or error.code in ("no_repository", "no_ref"):
                raise error from cause
            faults[skill.name] = error.faults[0]


def _judge_all(fetched: Iterable[Fetched], desired: Desired, faults: dict[str, Fault]) -> Iterator[Candidate]:
    for batch in in_batches(fetched, lambda each: each.tree):
        profiles([each.tree for each in batch])  # on every core, and into the cache
        for each in batch:
            try:
                yield from judge([each], desired)
            except InputError as error:
                faults[each.skill.name] = error.faults[0]


def _same_content(old: Pin | None, new: Pin) -> bool:
    return old is not None and old.digest == new.digest
