"""From a desired state to what one host should hold: fetch, audit and judge each skill, a batch at a time."""

import sys
from collections.abc import Iterable, Iterator
from typing import cast

from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.ad_hoc import read_ad_hoc
from reconciler.host.intake import examine, examine_one
from reconciler.host.library import Library
from reconciler.host.vault import Provenance, Vault
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.inventory import Installed, Inventory, Values
from reconciler.model.lock import Lock
from reconciler.model.spec import Desired, Skill, applies_to
from reconciler.plan import candidates
from reconciler.plan.candidates import Candidate, Content, Examined, Unavailable
from reconciler.plan.gate import revoked_error
from reconciler.plan.inputs import AdHoc, Wanted
from reconciler.storage.records import DamagedError

Skills = dict[str, Candidate | Unavailable]


def declared_skills(state: State, host_groups: frozenset[str], library: Library) -> Skills:
    """Raises the faults of local skills and of `config` values together, as one `InputError`."""
    desired = state.desired

    def fetch(skill: Skill) -> Content:
        pin = state.lock[skill.name] if skill.index_name else None
        _refuse_revoked(skill.name, pin.digest if pin else "", desired)
        return library.pinned(skill.name, pin) if pin else library.local(skill)

    skills: Skills = {}
    faults: list[Fault] = []
    here = (skill for skill in desired.skills.values() if applies_to(skill.groups, host_groups))
    for skill, examined in examine(here, fetch, desired):
        if skill.local and isinstance(examined, InputError):
            faults += examined.faults
            continue
        try:
            skills[skill.name] = _unavailable(skill.name, examined) or candidates.declared(
                skill, cast("Examined", examined), desired
            )
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError.of(dict.fromkeys(faults))
    return skills


def recorded_skills(records: Iterable[Installed], desired: Desired, library: Library, *, fetch: bool) -> Skills:
    """Versions that were installed before, under the rules of `desired`."""

    def read(record: Installed) -> Content:
        _refuse_revoked(record.name, record.digest, desired)
        return library.installed(record, fetch=fetch)

    return {
        record.name: _unavailable(record.name, examined)
        or candidates.recorded(record, cast("Examined", examined), desired)
        for record, examined in examine(records, read, desired)
    }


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
        ad_hoc, errors = tuple(_ad_hoc(home, desired)), tuple[Fault, ...]()
    except DamagedError as error:
        ad_hoc, errors = (), error.faults
    return nothing_wanted(desired, home)._replace(
        unvaulted={
            s.record.digest: s.unvaulted
            for s in (*kept.values(), *skills.values())
            if isinstance(s, Candidate) and s.unvaulted
        },
        skills=skills,
        kept={name: skill for name, skill in kept.items() if isinstance(skill, Candidate)},
        workers=workers,
        hook=hook,
        ad_hoc=ad_hoc,
        errors=errors,
    )


def nothing_wanted(desired: Desired, home: Home) -> Wanted:
    """Enough to plan revocations."""
    vault = Vault(home)
    digests = vault.digests() if desired.policy.revoked else []
    names = {digest: vault.provenance.get(digest, Provenance()).names for digest in digests}
    return Wanted(desired, {}, {}, {}, None, sys.platform, {}, names)


def _may_stay(inventory: Inventory, skills: Skills) -> Iterator[Installed]:
    for name, old in inventory.skills.items():
        new = skills.get(name)
        if not isinstance(new, Candidate) or new.record.digest != old.digest:
            yield old
        elif new.record != old or new.decision.outcome != "admitted":
            # The same content is still declared, so today's approvals speak for it.
            yield old._replace(approval=new.record.approval)


def _ad_hoc(home: Home, desired: Desired) -> Iterator[AdHoc]:
    for name, skill in read_ad_hoc(home).items():
        pin = skill.pin
        if tree := Vault(home).read(pin.digest):
            yield AdHoc(name, pin.digest, examine_one(Content(name, tree, pin), desired).decision)


def _refuse_revoked(name: str, digest: str, desired: Desired) -> None:
    """Revoked content is not even fetched."""
    if desired.policy.revokes(name, digest):
        raise revoked_error(name)


def _unavailable(name: str, examined: Examined | ReconcilerError) -> Unavailable | None:
    if isinstance(examined, Examined):
        if examined.inspection.name in (None, name):
            return None
        message = f"the pinned content is called '{examined.inspection.name}'"
        return Unavailable(Fault("blocked", message, "The lock was edited."), "blocked")
    if examined.code == "newer_format":
        raise examined
    if isinstance(examined, DegradedError):
        return Unavailable(examined.faults[0], None)
    return Unavailable(examined.faults[0], "bad_revision" if examined.code in ("bad_revision", "no_ref") else "blocked")
