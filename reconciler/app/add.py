"""`add`: declare and pin skills from the allowlisted indexes."""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.app.edits import Edit, Edits
from reconciler.app.pinning import Fetched, Pinner, at_its_place, pin_each
from reconciler.desired.edit import desired_after, edited_files, editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.kinds.skill.candidates import claims_by_target
from reconciler.model.errors import Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.names import NAME_RULE, Claim, folder_name, is_skill_name
from reconciler.model.spec import Skill
from reconciler.plan.candidates import Candidate
from reconciler.plan.target import Names
from reconciler.targets.registry import agent_of


class AddOptions(NamedTuple):
    path: str | None = None
    exclude: Sequence[str] = ()
    ref: str | None = None
    category: str | None = None
    groups: Sequence[str] = ()
    targets: Sequence[str] = ()

    def entry(self, index: str) -> dict[str, Any]:
        fields = self._asdict() | {"path": self.path and posixpath.normpath(self.path)}
        given = {key: value if isinstance(value, str) else list(value) for key, value in fields.items() if value}
        return {"index": index, **given}


def add(state_folder: str | Path | None, identifiers: Sequence[str], options: AddOptions | None = None) -> Edits:
    """Each identifier is INDEX/NAME. A pattern for NAME skips what is unusable; a plain name fails on it."""
    with editing(state_folder) as state, state.sources() as sources:
        return _Addition(state, Pinner(state.desired, sources), options or AddOptions()).run(identifiers)


class _Addition:
    def __init__(self, state: State, pinner: Pinner, options: AddOptions) -> None:
        self._state, self._pinner, self._options = state, pinner, options
        self._edits: list[Edit] = []
        self._faults: list[Fault] = []
        self._by_pattern: set[str] = set()
        self._entries: dict[tuple[str, str], Any] = {}
        self._pins = dict(state.lock)
        self._names = _declared_names(state)
        self._claims: dict[str, dict[str, tuple[Claim, ...]]] = {}  # by skill, then by target
        self._taken = {folder_name(name).lower(): skill for name, skill in state.desired.skills.items()}

    def run(self, identifiers: Sequence[str]) -> Edits:
        skills = [skill for identifier in dict.fromkeys(identifiers) for skill in self._expand(identifier)]
        distinct = {(skill.index_name, skill.name): skill for skill in skills}.values()
        for skill, result in pin_each(distinct, self._fetch, self._state.desired):
            if isinstance(result, Candidate):
                self._take(skill, result)
            elif isinstance(result, InputError):
                self._reject(skill.name, result.faults[0])
            else:
                raise result
        if self._faults:
            raise InputError.of(self._faults)
        pins = self._pins if self._pins != self._state.lock else None
        return Edits(sorted(self._edits, key=lambda edit: edit.name), save(self._state, self._entries, pins))

    def _expand(self, identifier: str) -> list[Skill]:
        desired = self._state.desired
        index, _, pattern = identifier.partition("/")
        if not pattern:
            raise InputError(
                "usage", f"'{identifier}' is not INDEX/NAME", f"The indexes are {', '.join(desired.indexes)}."
            )
        if index not in desired.indexes:
            remedy = did_you_mean(index, desired.indexes, "Allowlist it under `indexes` first.")
            if index in ("", ".", "..", "~"):
                remedy = "To add a directory, copy it into the desired state and declare it with `local: DIR`."
            raise InputError("not_found", f"there is no index '{index}'", remedy)
        # Declaring a made-up skill checks the options before Git is given any of them.
        trial = edited_files(self._state, {("skills", "new.skill"): self._options.entry(index)})
        try:
            template = desired_after(self._state, trial).skills["new.skill"]
        except InputError as error:
            raise InputError.of(
                Fault(f.code, f.message.replace("skills.new.skill", identifier), f.remedy) for f in error.faults
            ) from error
        if not any(character in pattern for character in "*?["):
            return [template._replace(name=pattern)]
        with self._located(template):
            listing = self._pinner.available(template)
        names = sorted(name for name in listing if fnmatchcase(name, pattern))
        if not names:
            raise InputError("not_found", f"no skill of '{index}' matches '{pattern}'", "Check the pattern.")
        self._by_pattern.update(names)
        # With a pattern, --path only says where to look.
        return [template._replace(name=name, path=template.path and listing[name][0].path) for name in names]

    def _fetch(self, skill: Skill) -> Fetched:
        with self._located(skill):
            fetched = self._fetch_one(skill, self._taken.get(folder_name(skill.name).lower()))
        self._taken[folder_name(skill.name).lower()] = fetched.skill
        self._claims[skill.name] = claims_by_target(fetched.skill, fetched.tree, self._state.desired)
        return fetched

    def _fetch_one(self, skill: Skill, namesake: Skill | None) -> Fetched:
        if namesake is None:
            fetched = self._pinner.newest(skill)
            if not is_skill_name(skill.name):
                message = f"'{skill.name}' cannot be a skill's name, which has {NAME_RULE}"
                raise InputError("unusable_skill", message, "Copy it into the state as a local skill, and rename it.")
            return fetched
        if (namesake.name, namesake.index_name) != (skill.name, skill.index_name):
            theirs = f"{namesake.index_name}/{namesake.name}" if namesake.index_name else namesake.local
            message = f"{skill.index_name}/{skill.name} clashes with {theirs}, which is declared"
            raise InputError("clash", message, "A host has one skill of each name. Remove the other first.")
        differing = [
            key
            for key, value in self._options._asdict().items()
            if value and getattr(namesake, key) != getattr(skill, key)
        ]
        if differing:
            message = f"'{skill.name}' is already declared, with another value of `{differing[0]}`"
            raise InputError("clash", message, "Edit its entry and run `reconcile lock`.")
        old = self._state.lock.get(skill.name)
        if old is None or staleness(namesake, old, self._state.desired):
            return self._pinner.newest(namesake, old)
        return self._pinner.pinned(namesake, old)

    def _take(self, skill: Skill, candidate: Candidate) -> None:
        known = skill.name in self._state.desired.skills
        if candidate.record.pin is None or candidate.decision.outcome == "blocked":
            self._edits.append(Edit.of(candidate, "refused"))
            return
        claims = self._claims[skill.name]
        if not known and (fault := self._name_clash(skill.name, claims)):
            self._reject(skill.name, fault)
            return
        for target, of_target in claims.items():
            self._names[target].assign(skill.name, of_target)
        self._pins[skill.name] = candidate.record.pin
        if not known:
            self._entries["skills", skill.name] = self._options._replace(path=skill.path).entry(skill.index_name or "")
        self._edits.append(Edit.of(candidate, "unchanged" if known else "added"))

    def _name_clash(self, name: str, claims: Mapping[str, tuple[Claim, ...]]) -> Fault | None:
        for target, of_target in claims.items():
            for clash in self._names[target].new_clashes(name, of_target):
                message = f"{clash.agent} could not load '{clash.name}': {clash.ours} would clash with {clash.theirs}"
                return Fault("clash", message, "Drop one of the two files with `exclude`.")
        return None

    def _reject(self, name: str, fault: Fault) -> None:
        if name in self._by_pattern:
            self._edits.append(Edit(name, "skipped", fault=fault))
        else:
            self._faults.append(fault)

    @contextlib.contextmanager
    def _located(self, skill: Skill) -> Iterator[None]:
        """Point a source's failure at the index that declares it."""
        try:
            yield
        except ReconcilerError as error:
            if error.code not in ("no_repository", "no_ref", "unreachable"):
                raise
            raise at_its_place(error, skill, self._state.desired) from error


def _declared_names(state: State) -> dict[str, Names]:
    """The names taken on each target, as far as the cache knows the declared skills. `check` knows them all."""
    names = {target: agent_of(state.desired, target).names(()) for target in state.desired.targets}
    with state.sources(offline=True) as cache:
        for skill in state.desired.skills.values():
            pin = state.lock.get(skill.name)
            if pin is None and not skill.local:
                continue
            with contextlib.suppress(ReconcilerError):
                tree = cache.tree_of(skill.name, pin) if pin else state.local_tree(skill)
                for target, claims in claims_by_target(skill, tree, state.desired).items():
                    names[target].assign(skill.name, claims)
    return names
