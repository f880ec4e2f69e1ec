"""`add`: declare and pin skills, from the allowlisted indexes, a URL or a directory."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reconciler.app.add_beside import names_to_share, save_beside, without
from reconciler.app.add_folder import LocalSkill, local_skill
from reconciler.app.add_server import ServerOptions, add_server
from reconciler.app.edits import Edit, Edits, NewIndex
from reconciler.app.lookup import AddOptions, Lookup, is_folder
from reconciler.app.namesakes import Namesakes
from reconciler.app.pinning import SOURCE_FAILURES, Fetched, at_its_place, pin_each
from reconciler.app.registry_servers import is_server
from reconciler.desired.directories import Replacement, placed
from reconciler.desired.edit import editing, save
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.host.intake import examine_one
from reconciler.kinds.skill.candidates import declared
from reconciler.model.errors import Fault, InputError, Place, ReconcilerError, RefusedError
from reconciler.model.names import NAME_RULE, is_skill_name
from reconciler.model.spec import Resource
from reconciler.plan.candidates import Candidate, Content
from reconciler.storage.files import real

__all__ = ["AddOptions", "ServerOptions", "add"]


def add(
    state_folder: str | Path | None,
    identifiers: Sequence[str],
    options: AddOptions | None = None,
    choice: ServerOptions | None = None,
) -> Edits:
    """Each identifier is INDEX/NAME, NAME, a URL or ./DIRECTORY, or else the only one is REGISTRY/SERVER.

    One that means several skills, as a pattern does, skips what is unusable. Any other fails on it.
    """
    options = options or AddOptions()
    with editing(state_folder) as state, state.sources() as sources:
        lookup, words = Lookup(state, sources, options, "add"), list(dict.fromkeys(identifiers))
        if any(is_server(word, state.desired) for word in words):
            if len(words) > 1:
                raise InputError("usage", "a server is added by itself", "Run `add` once for each.")
            return add_server(state, sources, words[0], options, choice or ServerOptions())
        if choice and any(choice):
            raise InputError("usage", "--tool and --run-servers are for a server of an MCP registry", "Leave them out.")
        local = [local_skill(word, lookup, options) for word in words if is_folder(word)]
        meant = [lookup.find(word) for word in words if not is_folder(word)]
        indexed = [skill for each in meant for skill in each.skills]
        shared = names_to_share(state, [*indexed, *(each.skill for each in local)], options.groups)
        by_pattern = {skill.name for each in meant if each.is_pattern for skill in each.skills}
        addition = _Addition(state, lookup, options, by_pattern, shared)
        addition.take_indexed(indexed)
        for each in local:
            addition.take_local(each)
        return addition.save([f"passed over: {what}" for each in meant for what in each.passed_over])


class _Addition:
    def __init__(
        self, state: State, lookup: Lookup, options: AddOptions, by_pattern: set[str], shared: set[str]
    ) -> None:
        """The `shared` names count as free."""
        self._state, self._options, self._by_pattern, self._shared = state, options, by_pattern, shared
        self._desired = without(lookup.state, shared).desired
        self._pinner, self._new_indexes = lookup.pinner, lookup.new_indexes
        self._edits: list[Edit] = []
        self._faults: list[Fault] = []
        self._entries: dict[tuple[str, ...], Any] = {}
        self._copies: dict[Path, Replacement] = {}
        self._pins = dict(state.lock)
        self._namesakes = Namesakes(without(state, shared), self._desired)

    def take_indexed(self, skills: Sequence[Resource]) -> None:
        distinct = {(skill.index_name, skill.name): skill for skill in skills}.values()
        self._pinner.fetch_ahead(skill for skill in distinct if skill.name not in self._desired.skills)
        together = self._desired._replace(skills={**{skill.name: skill for skill in distinct}, **self._desired.skills})
        for skill, result in pin_each(distinct, self._fetch, together):
            if isinstance(result, Candidate):
                entry = self._options._replace(path=skill.path, ref=skill.ref).entry(skill.index_name or "")
                self._take(result, entry)
            elif isinstance(result, InputError) or (
                isinstance(result, RefusedError) and skill.name in self._by_pattern
            ):
                self._reject(skill.name, result.faults[0])
            else:
                raise result

    def take_local(self, local: LocalSkill) -> None:
        skill, tree, destination = local
        if namesake := self._namesakes.same_as(skill):
            if self._state.local_tree(namesake).digest != tree.digest:
                message = f"'{skill.name}' is declared, and {namesake.local} has other content"
                raise InputError("clash", message, "Copy your changes into that directory.")
        elif destination and os.path.lexists(destination):
            remedy = "Add that directory itself, or move it away."
            raise InputError("clash", "the copy would go here", remedy, Place(str(destination)))
        self._namesakes.reserve(skill, tree)
        candidate = declared(skill, examine_one(Content(skill.name, tree), self._desired), self._desired)
        self._take(candidate, {"local": skill.local, **self._options.given()})
        if destination and ("skills", skill.name) in self._entries:
            self._copies[destination] = Replacement(tree)

    def save(self, warnings: Sequence[str]) -> Edits:
        """A new index is declared only when a skill was taken from it."""
        if self._faults:
            raise InputError.of(self._faults)
        used = {entry.get("index") for entry in self._entries.values()}
        indexes = {name: entry for name, entry in self._new_indexes.items() if name in used}
        entries = self._entries | {("indexes", name): entry for name, entry in indexes.items()}
        with placed(self._copies):
            if shared := [name for name in self._shared if ("skills", name) in entries]:
                files = save_beside(self._state, entries, self._pins, shared)
            else:
                files = save(self._state, entries, self._pins if self._pins != self._state.lock else None)
        copies = [self._state.folder.label(os.path.relpath(path, real(self._state.base))) for path in self._copies]
        return Edits(
            skills=sorted(self._edits, key=lambda edit: edit.name),
            files=[*copies, *files],
            indexes=[NewIndex.of_name(name, self._desired) for name in indexes],
            warnings=warnings,
        )

    def _fetch(self, skill: Resource) -> Fetched:
        try:
            fetched = self._fetch_one(skill, self._namesakes.same_as(skill))
        except ReconcilerError as error:
            if error.code not in SOURCE_FAILURES:
                raise
            raise at_its_place(error, skill, self._state.desired) from error
        self._namesakes.reserve(fetched.skill, fetched.tree)
        return fetched

    def _fetch_one(self, skill: Resource, namesake: Resource | None) -> Fetched:
        if namesake is None:
            fetched = self._pinner.newest(skill)
            if not is_skill_name(skill.name):
                message = f"'{skill.name}' cannot be a skill's name, which has {NAME_RULE}"
                raise InputError("unusable_skill", message, "Copy it into the state as a local skill, and rename it.")
            return fetched
        differing = [key for key in self._options.given() if getattr(namesake, key) != getattr(skill, key)]
        differing += ["ref"] if skill.ref and skill.ref != namesake.ref else []
        if differing:
            message = f"'{skill.name}' is already declared, with another value of `{differing[0]}`"
            raise InputError("clash", message, "Edit its entry and run `reconcile lock`.")
        old = self._state.lock.get(skill.name)
        if old is None or staleness(namesake, old, self._desired):
            return self._pinner.newest(namesake, old)
        return self._pinner.pinned(namesake, old)

    def _take(self, candidate: Candidate, entry: dict[str, Any]) -> None:
        name, pin = candidate.record.name, candidate.record.pin
        known = name in self._desired.skills
        if candidate.decision.outcome == "blocked":
            self._edits.append(Edit.of(candidate, "refused"))
            return
        try:
            if not known:
                self._namesakes.take(name)
        except InputError as error:
            self._reject(name, error.faults[0])
            return
        if pin:
            self._pins[name] = pin
        if not known:
            self._entries["skills", name] = entry
        groups = self._options.groups if name in self._shared else [None]
        self._edits += [Edit.of(candidate, "unchanged" if known else "added")._replace(group=each) for each in groups]

    def _reject(self, name: str, fault: Fault) -> None:
        if name in self._by_pattern:
            self._edits.append(Edit(name, "skipped", fault=fault))
        else:
            self._faults.append(fault)
