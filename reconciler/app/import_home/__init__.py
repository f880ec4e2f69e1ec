"""`import`: declare the skills that a Hermes home already has. It never writes to the home."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.app.capture import copies
from reconciler.app.capture.ignores import Ignores, ignores_of
from reconciler.app.capture.scripts import is_stand_in
from reconciler.app.edits import Edit, Edits
from reconciler.app.import_home.origins import HubOrigin, index_for, origin_of
from reconciler.app.init import init
from reconciler.app.pinning import Fetched, Pinner, judge
from reconciler.desired.edit import desired_after, edited_files, editing, save
from reconciler.desired.folders import DEFAULT_FOLDER, WorkingFolder
from reconciler.desired.state import State
from reconciler.hermes import hub
from reconciler.hermes.home import Home
from reconciler.host.intake import examine_one
from reconciler.host.inventory import read_inventory
from reconciler.host.observe import observe
from reconciler.host.settle import settle
from reconciler.model.errors import DegradedError, Fault, InputError, Place, disk_fault
from reconciler.model.litter import matches, without_litter
from reconciler.model.spec import Index, Skill
from reconciler.model.text import some
from reconciler.model.tree import Tree, compare
from reconciler.model.urls import is_path
from reconciler.plan.candidates import Candidate, Content, declared
from reconciler.plan.inputs import Stranger
from reconciler.sources.registry import Sources
from reconciler.storage.folders import scan


class Remark(NamedTuple):
    name: str
    text: str


class Imported(NamedTuple):
    state: Path
    created: bool  # whether the desired state was started by this run
    edits: Edits
    indexes: Sequence[Index]  # that were added
    left: Sequence[Remark]  # what is not ours to import, and why
    notes: Sequence[Remark]
    adopt: Sequence[str]  # what the next apply takes only with --adopt
    errors: Sequence[Fault]  # what may work another time


def import_home(state_folder: str | Path | None = None, home_folder: Path | str | None = None) -> Imported:
    home = Home.locate(home_folder)
    if not home.root.is_dir():
        remedy = "Name the home with --home, or start from nothing with `reconcile init`."
        raise InputError("not_found", "there is no Hermes home here", remedy, Place(str(home.root)))
    if hub.read_hub(home) is None:
        message = "it is corrupt, so what the hub downloaded cannot be told from what was made here"
        raise InputError("damaged", message, "Correct or restore it.", Place(str(hub.lock_file(home))))
    inventory = settle(home, read_inventory(home))
    observed = observe(home, inventory)
    created = _start_state(state_folder, home)
    with (
        editing(state_folder) as state,
        state.sources() as sources,
        ignores_of(state.base) as ignores,
    ):
        copies.refuse_state_in_home(state.base, home)
        imported = _Import(state, home, sources, ignores).run(observed.strangers, inventory.skills)
    return imported._replace(created=created)


def _start_state(given: str | Path | None, home: Home) -> bool:
    """Whether there was none, and now is."""
    if given and not is_path(os.fspath(given)):
        return False
    try:
        WorkingFolder.locate(given)
    except InputError:
        folder = Path(os.path.expanduser(given or DEFAULT_FOLDER))
        copies.refuse_state_in_home(folder, home)
        init(folder)
        return True
    return False


class _Import:
    def __init__(self, state: State, home: Home, sources: Sources, ignores: Ignores) -> None:
        self._state, self._home, self._ignores = state, home, ignores
        self._installs = hub.read_hub(home) or {}
        self._indexes = dict(state.desired.indexes)  # grows, and the pinner sees it grow
        self._desired = state.desired._replace(indexes=self._indexes)
        self._pinner = Pinner(self._desired, sources)
        self._entries: dict[tuple[str, str], Any] = {}
        self._pins = dict(state.lock)
        self._folders: dict[Path, copies.Replacement] = {}
        self._edits: list[Edit] = []
        self._left: list[Remark] = []
        self._notes: list[Remark] = []
        self._adopt: list[str] = []
        self._errors: list[Fault] = []

    def run(self, strangers: Sequence[Stranger], managed: Collection[str]) -> Imported:
        for name in sorted(managed):
            self._left.append(Remark(name, "managed already"))
            if name not in self._state.desired.skills:
                self._notes.append(Remark(name, "this state does not declare it, so its apply would remove it"))
        uses = Counter(name.lower() for name in (*managed, *(stranger.name for stranger in strangers)))
        for stranger in sorted(strangers):
            try:
                if why := self._why_left(stranger):
                    self._left.append(Remark(stranger.name, why))
                elif uses[stranger.name.lower()] > 1:
                    message = f"another skill of this home has the name of {stranger.folder}"
                    raise InputError("clash", message, "Rename or move one of them.")
                else:
                    self._import(stranger)
            except InputError as error:
                self._edits.append(Edit(stranger.name, "skipped", fault=error.faults[0]))
            except (DegradedError, OSError) as error:
                fault = error.faults[0] if isinstance(error, DegradedError) else disk_fault(error)
                self._errors.append(fault._replace(message=f"{stranger.name}: {fault.message}"))
        state = self._state
        with copies.placed(self._folders):
            files = save(state, self._entries, self._pins if self._pins != state.lock else None)
        added = [index for name, index in self._indexes.items() if ("indexes", name) in self._entries]
        edits = Edits(self._edits, files)
        return Imported(state.base, False, edits, added, self._left, self._notes, self._adopt, self._errors)

    def _why_left(self, stranger: Stranger) -> str:
        if os.path.isabs(stranger.folder):
            return "in one of skills.external_dirs"
        if stranger.owner == "stock" or self._install_of(stranger).get("source") == "official":
            return "comes with Hermes"
        return "deployed by AIWG" if stranger.owner == "AIWG" else ""

    def _install_of(self, stranger: Stranger) -> dict[str, Any]:
        by_folder = (e for name, e in self._installs.items() if hub.folder_of(name, e) == stranger.folder)
        return next(by_folder, self._installs.get(stranger.name, {}))

    def _import(self, stranger: Stranger) -> None:
        if skill := self._state.desired.skills.get(stranger.name):
            self._already_declared(stranger, skill)
            return
        skill = Skill(stranger.name, category=copies.category_of(stranger))
        local = copies.usual_local(skill.name)
        if stranger.owner == "hub":
            self._from_index(stranger, skill, origin_of(skill.name, self._install_of(stranger)))
        else:
            self._as_local(stranger, skill._replace(local=local))

    def _already_declared(self, stranger: Stranger, skill: Skill) -> None:
        self._left.append(Remark(skill.name, "declared already"))
        if skill.local:
            tree = self._state.local_tree(skill)
            if copies.adopts_by_itself(self._home, stranger, self._local_candidate(skill, tree)):
                return
        self._adopt.append(skill.name)

    def _from_index(self, stranger: Stranger, skill: Skill, origin: HubOrigin) -> None:
        index = index_for(origin, self._indexes)
        self._indexes[index.name] = index
        fetched = self._fetch(skill._replace(index_name=index.name), origin)
        entries: dict[tuple[str, str], Any] = {("skills", skill.name): _entry(fetched.skill)}
        if index.name not in self._state.desired.indexes:
            entries["indexes", index.name] = {"url": index.url}
        candidate = judge([fetched], self._desired)[0]
        if self._declare(stranger, candidate, entries) and candidate.record.pin:
            self._pins[skill.name] = candidate.record.pin
            self._note_differences(stranger, fetched.tree)

    def _fetch(self, skill: Skill, origin: HubOrigin) -> Fetched:
        try:
            return self._pinner.newest(skill)
        except InputError as error:
            if error.code != "ambiguous":
                raise
            named = [copy.path for copy in self._pinner.available(skill)[skill.name] if origin.names(copy.path)]
            if not named:
                raise
            return self._pinner.newest(skill._replace(path=max(named, key=len)))

    def _note_differences(self, stranger: Stranger, upstream: Tree) -> None:
        """The hub installs only some of a skill's files and no executable bit, so only the rest is news."""
        live = without_litter(scan(self._home.skills / stranger.folder) or {}, upstream.listing)
        paths = [c.path for c in compare(live, upstream.listing) if c.change in ("modified", "removed")]
        if paths:
            text = f"the copy here differs from upstream in {some(paths, 3)}; --adopt keeps it in rescue/"
            self._notes.append(Remark(stranger.name, text))

    def _as_local(self, stranger: Stranger, skill: Skill) -> None:
        source, target = self._home.skills / stranger.folder, copies.target_of(self._state, skill.local or "")
        _refuse_unknown_origin(stranger, source, self._home)
        copy = copies.read_copy(skill.name, source, target, self._ignores)
        if any(map(is_stand_in, copy.tree.files)):
            message = "it holds stand-ins, so it is a copy of a sandboxed skill"
            raise InputError("unresolved", message, "Declare the original with `reconcile add`.")
        if os.path.lexists(target) and not matches(scan(target), copy.tree.listing):
            raise InputError("clash", f"{target} holds something else", "Move that away, or declare it.")
        candidate = self._local_candidate(skill, copy.tree)
        if self._declare(stranger, candidate, {("skills", skill.name): _entry(skill)}):
            self._notes += [Remark(skill.name, note) for note in copy.notes]
            if not os.path.lexists(target):
                self._folders[target] = copies.Replacement(copy.tree)

    def _local_candidate(self, skill: Skill, tree: Tree) -> Candidate:
        return declared(skill, examine_one(Content(skill.name, tree), self._desired), self._desired)

    def _declare(self, stranger: Stranger, candidate: Candidate, entries: dict[tuple[str, str], Any]) -> bool:
        """False when the gate blocks it. Raises when the desired state could not hold it."""
        record = candidate.record
        if candidate.decision.outcome == "blocked":
            self._edits.append(Edit.of(candidate, "refused"))
            return False
        desired_after(self._state, edited_files(self._state, entries))
        self._entries |= entries
        self._edits.append(Edit.of(candidate, "added"))
        if stranger.folder != record.folder:
            self._notes.append(Remark(record.name, f"it will move from {stranger.folder} to {record.folder}"))
        if not copies.adopts_by_itself(self._home, stranger, candidate):
            self._adopt.append(record.name)
        return True


def _entry(skill: Skill) -> dict[str, str]:
    fields = {"index": skill.index_name, "local": skill.local, "path": skill.path, "category": skill.category}
    return {key: value for key, value in fields.items() if value}


def _refuse_unknown_origin(stranger: Stranger, source: Path, home: Home) -> None:
    """A local skill is trusted, and these were fetched by something rather than written here."""
    if source.resolve() != home.skills.resolve() / stranger.folder:
        what = f"it is a link to {source.resolve()}"
    elif any(os.path.lexists(home.skills / f / ".git") for f in _with_categories(stranger)):
        what = "it is a clone of a Git repository"
    else:
        return
    remedy = f"Add an index for it, or keep this copy, sandboxed: reconcile capture {stranger.name}"
    raise InputError("unresolved", f"{what}, so its origin is unknown", remedy)


def _with_categories(stranger: Stranger) -> list[Path]:
    return [Path(stranger.folder), *Path(stranger.folder).parents[:-1]]
