"""From a desired state to what one host should hold: fetch, audit and judge each skill, a batch at a time."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.ad_hoc import read_ad_hoc
from reconciler.host.library import Library
from reconciler.host.profiles import in_batches, profile, profiles
from reconciler.host.vault import Provenance
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.inventory import Installed, Inventory, Values
from reconciler.model.lock import Lock
from reconciler.model.spec import Desired, Skill, applies_to
from reconciler.model.tree import Tree
from reconciler.plan import candidates
from reconciler.plan.candidates import Candidate, Profile, Unavailable
from reconciler.plan.gate import REVOKED, Subject, gate
from reconciler.plan.inputs import AdHoc, Wanted
from reconciler.storage.records import DamagedError

Skills = dict[str, Candidate | Unavailable]


class _Job(NamedTuple):
    name: str
    read: Callable[[], Tree | Unavailable]
    judge: Callable[[Tree, Profile], Candidate]


def declared_skills(state: State, host_groups: frozenset[str], library: Library) -> Skills:
    """Raises the faults of local skills and of `config` values together, as one `InputError`."""

    def job(skill: Skill) -> _Job:
        pin = state.lock[skill.name] if skill.index_name else None
        judge = partial(candidates.declared, skill, pin, desired=state.desired)
        if state.desired.policy.revokes(skill.name, pin.digest if pin else ""):
            return _Job(skill.name, partial(_revoked, skill.name), judge)
        if pin:
            return _Job(skill.name, partial(_attempt, library.pinned, skill.name, pin), judge)
        return _Job(skill.name, partial(_read_local, library, state, skill), judge)

    return _run(job(skill) for skill in state.desired.skills.values() if applies_to(skill.groups, host_groups))


def recorded_skills(records: Iterable[Installed], desired: Desired, library: Library, *, fetch: bool) -> Skills:
    """Versions that were installed before, under the rules of `desired`."""

    def job(record: Installed) -> _Job:
        judge = partial(candidates.recorded, record, desired=desired)
        if desired.policy.revokes(record.name, record.digest):
            return _Job(record.name, partial(_revoked, record.name), judge)
        return _Job(record.name, partial(_attempt, library.installed, record, fetch=fetch), judge)

    return _run(map(job, records))


def under_lock(record: Installed, lock: Lock) -> Installed:
    """While the same content is still declared, today's approvals alone speak for it."""
    pin = lock.get(record.name)
    return record._replace(approval=None) if pin and pin.digest == record.digest else record


def wanted_on(
    home: Home, desired: Desired, skills: Skills, workers: Values, inventory: Inventory, library: Library
) -> Wanted:
    """`skills` and `workers`, with all else that the planner must weigh them against."""
    hook = None
    if any(worker["firewall"] for worker in (*workers.values(), *inventory.workers.values())):
        from reconciler.hermes.hook import hook_command

        hook = hook_command(home)
    kept = recorded_skills(_may_stay(inventory, skills), desired, library, fetch=False)
    try:
        ad_hoc, errors = tuple(_ad_hoc(home, desired, library)), tuple[Fault, ...]()
    except DamagedError as error:
        ad_hoc, errors = (), error.faults
    return nothing_wanted(desired, library)._replace(
        skills=skills,
        kept={name: skill for name, skill in kept.items() if isinstance(skill, Candidate)},
        workers=workers,
        hook=hook,
        ad_hoc=ad_hoc,
        errors=errors,
    )


def nothing_wanted(desired: Desired, library: Library) -> Wanted:
    """Enough to plan revocations."""
    vault = library.vault
    digests = vault.digests() if desired.policy.revoked else []
    names = {digest: vault.provenance.get(digest, Provenance()).names for digest in digests}
    return Wanted(desired, {}, {}, {}, None, sys.platform, library.unvaulted, names)


def _may_stay(inventory: Inventory, skills: Skills) -> Iterator[Installed]:
    for name, old in inventory.skills.items():
        new = skills.get(name)
        if not isinstance(new, Candidate) or new.record.digest != old.digest:
            yield old
        elif new.record != old or new.decision.outcome != "admitted":
            # The same content is still declared, so today's approvals speak for it.
            yield old._replace(approval=new.record.approval)


def _ad_hoc(home: Home, desired: Desired, library: Library) -> Iterator[AdHoc]:
    for name, skill in read_ad_hoc(home).items():
        pin = skill.pin
        if tree := library.vault.read(pin.digest):
            subject = Subject(name, pin.digest, pin.url, profile(tree).audit, pin.llm_verdict)
            yield AdHoc(name, pin.digest, gate(subject, desired))


def _run(jobs: Iterable[_Job]) -> Skills:
    skills: Skills = {}
    faults: list[Fault] = []
    for batch in in_batches(_read_all(jobs, skills, faults), lambda pair: pair[1]):
        for (job, tree), found in zip(batch, profiles([tree for _, tree in batch]), strict=True):
            if found.name not in (None, job.name):
                fault = Fault("blocked", f"the pinned content is called '{found.name}'", "The lock was edited.")
                skills[job.name] = Unavailable(fault, "blocked")
                continue
            try:
                skills[job.name] = job.judge(tree, found)
            except InputError as error:
                faults += error.faults
    if faults:
        raise InputError.of(dict.fromkeys(faults))
    return skills


def _read_all(jobs: Iterable[_Job], skills: Skills, faults: list[Fault]) -> Iterator[tuple[_Job, Tree]]:
    """What cannot be read goes to `skills` or `faults` instead."""
    for job in jobs:
        try:
            tree = job.read()
        except InputError as error:
            faults += error.faults
            continue
        if isinstance(tree, Unavailable):
            skills[job.name] = tree
        else:
            yield job, tree


def _attempt(read: Callable[..., Tree], *arguments: object, **options: object) -> Tree | Unavailable:
    """A pinned skill that cannot be had delays no other."""
    try:
        return read(*arguments, **options)
    except ReconcilerError as error:
        if error.code == "newer_format":
            raise
        # A repository that a lock pins did exist, so its absence is an outage.
        if isinstance(error, DegradedError) or error.code == "no_repository":
            return Unavailable(error.faults[0], None)
        return Unavailable(error.faults[0], "bad_revision" if error.code in ("bad_revision", "no_ref") else "blocked")


def _read_local(library: Library, state: State, skill: Skill) -> Tree | Unavailable:
    try:
        return library.local(partial(state.local_tree, skill))
    except DegradedError as error:
        return _revoked(skill.name) if error.code == "revoked" else Unavailable(error.faults[0], None)


def _revoked(name: str) -> Unavailable:
    """Revoked content is not even fetched."""
    return Unavailable(
        Fault("revoked", REVOKED, f"Take it out of the desired state: reconcile remove {name}"), "blocked"
    )
