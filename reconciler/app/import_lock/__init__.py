"""`import --from`: declare and pin the skills of an APM lock, or of a lock of Vercel's `skills`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.app.edits import Edit, Edits, NewIndex
from reconciler.app.import_home import Remark
from reconciler.app.import_home.starting import start_state
from reconciler.app.import_lock.entries import ForeignLock, Locked, LockedSkill, LockFormat, NotBrought
from reconciler.app.import_lock.reading import read_foreign_lock
from reconciler.app.import_lock.resolving import LockResolver, Meant
from reconciler.app.import_lock.their_hash import Likeness, likeness
from reconciler.app.namesakes import Namesakes
from reconciler.app.pinning import Fetched, Pinner, pin_each
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.lock import Origin
from reconciler.model.names import NAME_RULE, is_skill_name
from reconciler.model.progress import tracked
from reconciler.model.spec import Resource
from reconciler.model.tree import short
from reconciler.model.tree_rules import ExcludableError
from reconciler.plan.candidates import Candidate
from reconciler.sources.registry import Sources

_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


class ImportedLock(NamedTuple):
    state: Path
    created: bool  # whether the desired state was started by this run
    format: LockFormat
    edits: Edits  # what was not brought is `skipped`
    compared: Mapping[str, Likeness]  # each pinned skill, beside the hash in a lock that names no commit
    notes: Sequence[Remark]
    errors: Sequence[Fault]  # of the skipped, what may work another time

    @property
    def held(self) -> bool:
        return any(edit.held for edit in self.edits.skills if edit.fault not in self.errors)


def import_lock(
    state_folder: str | Path | None, lock_file: str | Path, home_folder: Path | str | None = None
) -> ImportedLock:
    """A skill that is declared already keeps its entry and its pin."""
    foreign = read_foreign_lock(Path(lock_file).expanduser())
    created = start_state(state_folder, Home.locate(home_folder))
    with editing(state_folder) as state, state.sources() as sources:
        return _LockImport(state, sources).run(foreign)._replace(created=created)


class _LockImport:
    def __init__(self, state: State, sources: Sources) -> None:
        self._state, self._sources = state, sources
        self._resolver = LockResolver(state, sources)
        self._desired = self._resolver.desired
        self._pinner = Pinner(self._desired, sources)
        self._namesakes = Namesakes(state, self._desired)
        self._entries: dict[tuple[str, ...], Any] = {}
        self._pins = dict(state.lock)
        self._origins: dict[str, Origin] = {}
        self._edits: list[Edit] = []
        self._compared: dict[str, Likeness] = {}
        self._notes: list[Remark] = []
        self._errors: list[Fault] = []

    def run(self, foreign: ForeignLock) -> ImportedLock:
        wanted = list(self._resolve(foreign))
        self._resolver.fetch_together(wanted)
        for meant, result in pin_each(wanted, self._fetch, self._desired):
            if isinstance(result, Candidate):
                self._take(meant, result)
            else:
                self._fail(meant.name, result, meant.entry)
        files = save(self._state, self._entries, self._pins if self._pins != self._state.lock else None)
        added = [
            NewIndex.of_name(name, self._desired) for section, name in sorted(self._entries) if section == "indexes"
        ]
        return ImportedLock(
            state=self._state.base,
            created=False,
            format=foreign.format,
            edits=Edits(sorted(self._edits, key=lambda edit: (edit.action == "skipped", edit.name)), files, added),
            compared={name: found for name, found in sorted(self._compared.items()) if name in self._pins},
            notes=self._notes,
            errors=self._errors,
        )

    def _resolve(self, foreign: ForeignLock) -> Iterator[Meant]:
        for entry in tracked(foreign.entries, "Looking up", lambda entry: _masked(entry.name)):
            if isinstance(entry, NotBrought):
                self._skip(*entry)
                continue
            try:
                resolved = list(self._resolver.resolve(entry))
            except ReconcilerError as error:
                self._fail(entry.name, error, entry)
                continue
            for each in resolved:
                if isinstance(each, NotBrought):
                    self._skip(*each)
                else:
                    yield each

    def _fetch(self, meant: Meant) -> Fetched | None:
        namesake = self._namesakes.same_as(meant.skill)
        if meant.name in self._origins:
            self._refuse_another_version(meant)
            return None
        fetched = self._as_declared(namesake, meant) if namesake else self._as_locked(meant)
        self._namesakes.reserve(fetched.skill, fetched.tree)
        self._origins[meant.name] = meant.offer.origin if meant.offer else fetched.pin.origin
        if isinstance(meant.entry, LockedSkill):
            source = self._sources.of_index(self._desired.index_of(fetched.skill))
            self._compared[meant.name] = likeness(meant.entry.their_hash, fetched, source)
        return fetched

    def _refuse_another_version(self, meant: Meant) -> None:
        first = self._origins[meant.name]
        if meant.offer is None or meant.offer.origin != first:
            message = f"the lock names it twice, and the first is {first.path} at commit {short(first.commit)}"
            raise InputError("clash", message, "A host has one skill of each name. Keep one in the lock.")

    def _as_locked(self, meant: Meant) -> Fetched:
        skill = meant.skill
        if not is_skill_name(skill.name):
            message = f"it cannot be a skill's name, which has {NAME_RULE}"
            raise InputError("unusable_skill", message, "Copy it into the state as a local skill, and rename it.")
        self._resolver.validate(skill)
        if isinstance(meant.entry, LockedSkill):
            return self._pinner.newest(skill)
        assert meant.offer
        return self._pinner.in_place(skill, self._resolver.pin_for(skill, meant.offer))

    def _as_declared(self, skill: Resource, meant: Meant) -> Fetched:
        pin = self._state.lock.get(skill.name)
        why = staleness(skill, pin, self._desired)
        if pin is None or why:
            raise InputError("stale_lock", f"it is declared already, and {why}", "Run `reconcile lock`.")
        if meant.offer and meant.offer.origin.commit != pin.commit:
            text = f"it stays at commit {short(pin.commit)}, though the file has {short(meant.offer.origin.commit)}"
            self._notes.append(Remark(skill.name, text))
        return self._pinner.pinned(skill, pin)

    def _take(self, meant: Meant, candidate: Candidate) -> None:
        name, pin = meant.name, candidate.record.pin
        if pin is None or candidate.decision.outcome == "blocked":
            self._edits.append(Edit.of(candidate, "refused"))
            return
        if name in self._state.desired.skills:
            self._edits.append(Edit.of(candidate, "unchanged"))
            return
        try:
            self._namesakes.take(name)
        except InputError as error:
            self._fail(name, error, meant.entry)
            return
        self._entries |= self._resolver.entries_for(meant.skill)
        self._pins[name] = pin
        self._edits.append(Edit.of(candidate, "added"))

    def _fail(self, name: str, error: ReconcilerError, entry: Locked) -> None:
        fault = self._skip(name, error.faults[0]._replace(remedy=_remedy(error), place=entry.place))
        if isinstance(error, DegradedError) and fault not in self._errors:
            self._errors.append(fault)

    def _skip(self, name: str, fault: Fault) -> Fault:
        masked = fault._replace(message=_masked(fault.message))
        self._edits.append(Edit(_masked(name), "skipped", fault=masked))
        return masked


def _masked(text: str) -> str:
    return _CREDENTIALS.sub("***@", text)


def _remedy(error: ReconcilerError) -> str:
    """A source's own remedy is written for a skill that is declared."""
    remedy = error.faults[0].remedy
    if error.code == "bad_revision":
        return "The ref was moved or the commit is a fork's. Take what the ref has now with `reconcile add`."
    if isinstance(error, ExcludableError):
        return f"`import` takes a skill whole, so declare it with `reconcile add`. {remedy}"
    return remedy
