"""`import`: declare what a host's agents already have. It never writes to a target."""

import os
from collections.abc import Sequence
from pathlib import Path
from shlex import quote
from typing import Any

from reconciler.app.capture import copies
from reconciler.app.capture.conversion.pending import PendingState, target_entries
from reconciler.app.capture.ignores import Ignores, ignores_of
from reconciler.app.capture.scripts import is_stand_in
from reconciler.app.edits import Edit, Edits
from reconciler.app.import_home import stock
from reconciler.app.import_home.capabilities import CapabilityImport
from reconciler.app.import_home.origins import HubOrigin, index_for, origin_of
from reconciler.app.import_home.reading import TargetsRead, read_targets
from reconciler.app.import_home.results import Imported as Imported, Remark as Remark
from reconciler.app.import_home.starting import start_state
from reconciler.app.pinning import Fetched, Pinner, judge
from reconciler.desired.bases import read_state
from reconciler.desired.edit import desired_after, edited_files, editing, save
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.intake import examine_one
from reconciler.kinds.skill.candidates import declared
from reconciler.model.address import label_of
from reconciler.model.errors import DegradedError, Fault, InputError, disk_fault
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.litter import matches, without_litter
from reconciler.model.names import folder_name
from reconciler.model.progress import tracked
from reconciler.model.spec import Desired, Resource
from reconciler.model.text import some
from reconciler.model.tree import Tree, compare
from reconciler.plan.candidates import Candidate, Content
from reconciler.plan.target import Stranger, Target
from reconciler.sources.registry import Sources
from reconciler.storage.files import real
from reconciler.storage.folders import scan
from reconciler.targets.hermes import hub
from reconciler.targets.hermes.manifest import read_manifest
from reconciler.targets.hermes.stock import is_edited


def import_home(
    state_folder: str | Path | None = None,
    home_folder: Path | str | None = None,
    targets: Sequence[str] = (),
    *,
    run_servers: bool = False,
) -> Imported:
    """From `targets`, by default the home and the declared ones. An agent or a profile that is named gets declared."""
    home = Home.locate(home_folder)
    reading = read_targets(home, _desired_so_far(state_folder), targets)
    created = start_state(state_folder, home)
    with editing(state_folder) as state, state.sources() as sources, ignores_of(state.base) as ignores:
        copies.refuse_state_in_home(state.base, home, reading.targets.values())
        skills = _Import(state, reading, sources, ignores).run()
        pending = PendingState(read_state(state.folder), reading.specs, ignores, run_servers=run_servers)
        imported = CapabilityImport(reading, pending).run(skills)
    return imported._replace(created=created)


def _desired_so_far(given: str | Path | None) -> Desired:
    try:
        folder = WorkingFolder.locate(given)
    except InputError:
        return Desired.from_data({})
    return read_state(folder).desired


class _Import:
    def __init__(self, state: State, reading: TargetsRead, sources: Sources, ignores: Ignores) -> None:
        self._state, self._reading, self._ignores = state, reading, ignores
        self._indexes = dict(state.desired.indexes)  # grows, and the pinner sees it grow
        self._desired = state.desired._replace(indexes=self._indexes, targets=reading.specs)
        self._pinner = Pinner(self._desired, sources)
        self._entries: dict[tuple[str, ...], Any] = {}
        self._pins = dict(state.lock)
        self._folders: dict[Path, copies.Replacement] = {}
        self._imported: dict[str, tuple[Stranger, Resource, Candidate]] = {}
        self._edits: list[Edit] = []
        self._left: list[Remark] = []
        self._notes: list[Remark] = []
        self._adopt: list[str] = []
        self._errors: list[Fault] = []

    def run(self) -> Imported:
        for name in sorted(self._reading.managed):
            self._left.append(Remark(name, "managed already"))
            if name not in self._state.desired.skills:
                self._notes.append(Remark(name, "this state does not declare it, so its apply would remove it"))
        for agent, what in self._reading.passed_over.items():
            self._notes.append(Remark(agent, f"it has {what} too, which `reconcile import --target {agent}` reads"))
        for stranger in tracked(self._reading.strangers, "Importing", lambda stranger: stranger.name):
            try:
                if why := self._why_left(stranger):
                    self._left.append(Remark(stranger.name, why))
                    self._note_stock_edit(stranger)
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

    def _note_stock_edit(self, stranger: Stranger) -> None:
        if stranger.owner != "stock" or os.path.isabs(stranger.folder):
            return
        if stranger.name in self._state.desired.skills:
            return  # captured, and not yet applied
        recorded = read_manifest(Home(self._target(stranger).root)).get(stranger.name, "")
        if is_edited(self._folder(stranger), recorded):
            text = stock.edited_note(stranger.name, self._reading.specs[stranger.target])
            self._notes.append(Remark(stranger.name, text))

    def _install_of(self, stranger: Stranger) -> dict[str, Any]:
        installs = self._reading.hub_installs.get(stranger.target, {})
        by_folder = (entry for name, entry in installs.items() if hub.folder_of(name, entry) == stranger.folder)
        return next(by_folder, installs.get(stranger.name, {}))

    def _target(self, stranger: Stranger) -> Target:
        return self._reading.targets[stranger.target]

    def _folder(self, stranger: Stranger) -> Path:
        return self._target(stranger).skills / stranger.folder

    def _import(self, stranger: Stranger) -> None:
        if self._reading.shares_its_name(stranger):
            message = f"another skill of this home has the name of {label_of(stranger.folder, stranger.target)}"
            raise InputError("clash", message, "Rename or move one of them.")
        if skill := self._state.desired.skills.get(stranger.name):
            self._already_declared(stranger, skill)
            return
        if stranger.name in self._imported:
            self._another_copy(stranger)
            return
        self._refuse_shared_folder(stranger.name)
        skill = Resource(stranger.name, category=copies.category_of(stranger), targets=(stranger.target,))
        local = copies.usual_local(skill.name)
        if stranger.owner == "hub":
            self._from_index(stranger, skill, origin_of(skill.name, self._install_of(stranger)))
        else:
            self._as_local(stranger, skill._replace(local=local))

    def _refuse_shared_folder(self, name: str) -> None:
        folder = folder_name(name)
        for other in (*self._state.desired.skills, *self._imported):
            if folder_name(other).lower() == folder.lower():
                message = f"it would share the directory {folder} with '{other}'"
                raise InputError("clash", message, "Rename one of them.")

    def _already_declared(self, stranger: Stranger, skill: Resource) -> None:
        if stranger.target not in self._desired.targets_of(skill):
            self._left.append(Remark(skill.name, f"declared already, though not for {stranger.target}"))
            return
        self._left.append(Remark(skill.name, "declared already"))
        if skill.local:
            candidate = self._local_candidate(stranger, skill, self._state.local_tree(skill))
            if copies.adopts_by_itself(self._target(stranger), stranger, candidate):
                return
        self._needs_adoption(stranger)

    def _another_copy(self, stranger: Stranger) -> None:
        """A skill that was just imported from another target. An equal copy only adds its target."""
        first, skill, candidate = self._imported[stranger.name]
        files, first_files = (scan(real(self._folder(each))) or {} for each in (stranger, first))
        if without_litter(files, {}) != without_litter(first_files, {}):
            message = f"the copy on {stranger.target} differs from the one on {first.target}, which was imported"
            raise InputError("clash", message, f"Rename one, or add {stranger.target} to its `targets` and adopt it.")
        skill = skill._replace(targets=(*skill.targets, stranger.target))
        self._imported[skill.name] = first, skill, candidate
        self._entries |= self._entries_for(skill)
        here = candidate.record._replace(folder=self._target(stranger).agent.folder_of(skill))
        if not copies.adopts_by_itself(self._target(stranger), stranger, candidate._replace(record=here)):
            self._needs_adoption(stranger)

    def _needs_adoption(self, stranger: Stranger) -> None:
        if stranger.name not in self._adopt:
            self._adopt.append(stranger.name)

    def _entries_for(self, skill: Resource) -> dict[tuple[str, ...], Any]:
        """Its own entry, and that of each of its targets that the desired state lacks."""
        fields = {"index": skill.index_name, "local": skill.local, "path": skill.path, "category": skill.category}
        entry: dict[str, Any] = {key: value for key, value in fields.items() if value}
        if set(skill.targets) != set(self._desired.policy.targets):
            entry["targets"] = list(skill.targets)
        return {("skills", skill.name): entry} | target_entries(skill.targets, self._state.desired, self._reading.specs)

    def _from_index(self, stranger: Stranger, skill: Resource, origin: HubOrigin) -> None:
        index = index_for(origin, self._indexes)
        self._indexes[index.name] = index
        fetched = self._fetch(skill._replace(index_name=index.name), origin)
        entries = self._entries_for(fetched.skill)
        if index.name not in self._state.desired.indexes:
            entries["indexes", index.name] = {"url": index.url}
        candidate = judge([fetched], self._desired)[0]
        if self._declare(stranger, fetched.skill, candidate, entries) and candidate.record.pin:
            self._pins[skill.name] = candidate.record.pin
            self._note_differences(stranger, fetched.tree)

    def _fetch(self, skill: Resource, origin: HubOrigin) -> Fetched:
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
        live = without_litter(scan(self._folder(stranger)) or {}, upstream.listing)
        paths = [c.path for c in compare(live, upstream.listing) if c.change in ("modified", "removed")]
        if paths:
            text = f"the copy here differs from upstream in {some(paths, 3)}; --adopt keeps it in rescue/"
            self._notes.append(Remark(stranger.name, text))

    def _as_local(self, stranger: Stranger, skill: Resource) -> None:
        source, target = self._folder(stranger), copies.target_of(self._state, skill.local or "")
        _refuse_unknown_origin(stranger, source, self._target(stranger))
        copy = copies.read_copy(skill.name, source, target, self._ignores)
        if any(map(is_stand_in, copy.tree.files)):
            message = "it holds stand-ins, so it is a copy of a sandboxed skill"
            raise InputError("unresolved", message, "Declare the original with `reconcile add`.")
        if (called := frontmatter_of(copy.tree).name) not in (None, skill.name):
            message = f"{source} has the frontmatter name '{called}'"
            raise InputError("name_mismatch", message, "Make that and the directory's name the same.")
        if os.path.lexists(target) and not matches(scan(target), copy.tree.listing):
            raise InputError("clash", f"{target} holds something else", "Move that away, or declare it.")
        candidate = self._local_candidate(stranger, skill, copy.tree)
        if self._declare(stranger, skill, candidate, self._entries_for(skill)):
            self._notes += [Remark(skill.name, note) for note in copy.notes]
            if not os.path.lexists(target):
                self._folders[target] = copies.Replacement(copy.tree)

    def _local_candidate(self, stranger: Stranger, skill: Resource, tree: Tree) -> Candidate:
        return declared(
            skill, examine_one(Content(skill.name, tree), self._desired), self._desired, self._target(stranger)
        )

    def _declare(
        self, stranger: Stranger, skill: Resource, candidate: Candidate, entries: dict[tuple[str, ...], Any]
    ) -> bool:
        """False when the gate blocks it. Raises when the desired state could not hold it."""
        record = candidate.record
        if candidate.decision.outcome == "blocked":
            self._edits.append(Edit.of(candidate, "refused"))
            return False
        desired_after(self._state, edited_files(self._state, entries))
        self._entries |= entries
        self._imported[skill.name] = stranger, skill, candidate
        self._edits.append(Edit.of(candidate, "added"))
        if stranger.folder != record.folder:
            self._notes.append(Remark(record.name, f"it will move from {stranger.folder} to {record.folder}"))
        if not copies.adopts_by_itself(self._target(stranger), stranger, candidate):
            self._needs_adoption(stranger)
        return True


def _refuse_unknown_origin(stranger: Stranger, source: Path, target: Target) -> None:
    """A local skill is trusted, and these were fetched by something rather than written here."""
    if source.resolve() != target.skills.resolve() / stranger.folder:
        what = f"it is a link to {source.resolve()}"
    elif any(os.path.lexists(target.skills / f / ".git") for f in _with_categories(stranger)):
        what = "it is a clone of a Git repository"
    else:
        return
    remedy = f"Add an index for it, or keep this copy, sandboxed: reconcile capture {quote(stranger.name)}"
    raise InputError("unresolved", f"{what}, so its origin is unknown", remedy)


def _with_categories(stranger: Stranger) -> list[Path]:
    return [Path(stranger.folder), *Path(stranger.folder).parents[:-1]]
