"""`capture`: turn an edit that was made on a host into a part of the desired state, ready for a pull request."""

import os
from collections.abc import Sequence
from pathlib import Path
from shlex import quote
from typing import Any

from reconciler.app.capture import copies
from reconciler.app.capture.captured import Captured as Captured
from reconciler.app.capture.entry import with_entry
from reconciler.app.capture.ignores import ignores_of
from reconciler.app.capture.resource import CaptureRequest, capture_resource
from reconciler.app.capture.scripts import is_stand_in, with_real_scripts
from reconciler.app.capture.source import EditSource, find_source, is_on_host
from reconciler.app.versions import with_every_resource
from reconciler.desired.edit import desired_after, editing, save
from reconciler.desired.state import State
from reconciler.git.checkout import inspect_checkout
from reconciler.hermes.home import Home
from reconciler.host.fetcher import Fetcher
from reconciler.host.following import host_groups
from reconciler.host.intake import examine_one
from reconciler.host.placement import Placement, place_declared
from reconciler.host.recovery import current_inventory
from reconciler.host.vault import Vault
from reconciler.kinds.skill.candidates import declared
from reconciler.model.address import HOME, SETTING, SKILL, Address
from reconciler.model.errors import InputError, Place, RefusedError
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.gated import bare_name, entry_path, kind_of, usual_spelling
from reconciler.model.hooks import HOOK
from reconciler.model.litter import matches
from reconciler.model.spec import Desired
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE, File, FileChange, Listing, Tree, compare
from reconciler.plan.candidates import Candidate, Content
from reconciler.storage.folders import scan, walk

_UPDATERS = {"stock": "Hermes", "hub": "the hub"}


def capture(
    state_folder: str | Path | None,
    home_folder: Path | str | None,
    name: str,
    *,
    rescued: str | None = None,
    force: bool = False,
    target: str | None = None,
    run_servers: bool = False,
) -> Captured:
    """Never writes to the home. `force` overwrites uncommitted work on that resource in the state."""
    if name.startswith((f"{SETTING}/", f"{HOOK}/")):
        remedy = "`reconcile import` declares those of config.yaml. Put a rescued one back there first, from rescue/."
        raise InputError("usage", f"a {name.partition('/')[0]} cannot be captured", remedy)
    home = Home.locate(home_folder)
    with editing(state_folder) as state:
        inventory = current_inventory(home.store)
        groups = host_groups(home.store, state.desired, inventory)
        _require_shared_entry(state, groups, usual_spelling(name))
        placement = place_declared(home.store, state.desired, groups, inventory)
        copies.refuse_state_in_home(state.base, home, placement.targets.values())
        if kind_of(name) != SKILL:
            return capture_resource(state, home, placement, CaptureRequest(name, rescued, target, force, run_servers))
        name = bare_name(name)
        if target is None and "@" in name and not is_on_host(home, placement.inventory, placement.targets, name):
            name, _, target = name.rpartition("@")  # as a plan spells it
        only = placement.serving.get(target, target) if target else None
        source = find_source(home, placement.inventory, name, rescued, placement.targets, only)
        return _Capture(state, home, placement, name, source).run(force=force)


def _require_shared_entry(state: State, groups: frozenset[str], name: str) -> None:
    """Capturing rewrites the state's own entry, for every host."""
    name = name if name in with_every_resource(state).resources else name.rpartition("@")[0] or name
    if group := state.for_groups(groups).owners.get(name):
        message = f"this host has the version of '{name}' that is for the group {group}"
        remedy = "Promote it or take that override out first, or copy the edit by hand into a `local` of that group."
        raise InputError("usage", message, remedy)
    if state.inherits(entry_path(name)):
        remedy = "Capture it into a clone of that base."
        raise InputError("usage", f"'{name}' comes from a base", remedy, state.desired.place_of(name))


class _Capture:
    def __init__(self, state: State, home: Home, placement: Placement, name: str, source: EditSource) -> None:
        self._state, self._home, self._name, self._source = state, home, name, source
        self._target = placement.targets.get(source.target) or placement.targets[HOME]
        self._record = placement.inventory.trees.get(Address(source.target, SKILL, name))
        self._declared = state.desired.skills.get(name)
        self._is_local = bool(self._declared and self._declared.local)
        self._local = (self._declared and self._declared.local) or copies.usual_local(name)
        self._folder = copies.target_of(state, self._local)
        self._notes: list[str] = []

    def run(self, *, force: bool) -> Captured:
        state, name = self._state, self._name
        tree, changes = self._read()
        files = with_entry(state, name, self._fields(), tree.digest)
        desired = desired_after(state, files)
        candidate = declared(desired.skills[name], examine_one(Content(name, tree), desired), desired, self._target)
        captured = Captured(candidate, self._source, state.folder.label(self._local), changes, self._notes)
        if candidate.decision.outcome == "blocked":
            return captured
        self._note_lost_updates()
        replacement = self._replacement(tree, force=force)
        lock = {other: pin for other, pin in state.lock.items() if other != name}
        with copies.placed({self._folder: replacement} if replacement else {}):
            also = {Path(file): content for file, content in files.items()}
            saved = save(state, {}, lock if name in state.lock else None, also)
        written = [captured.folder, *files, *saved] if replacement else [*files, *saved]
        return captured._replace(written=written, adopt=self._needs_adoption(candidate, desired))

    def _note_lost_updates(self) -> None:
        stranger = self._source.stranger
        if self._declared and self._declared.index_name:
            index, name = self._declared.index_name, self._name
            self._notes.append(
                f"updates from the index '{index}' stop: `reconcile update` passes over a local skill. "
                f"To follow upstream again, run `reconcile remove {quote(name)}` "
                f"and `reconcile add {quote(f'{index}/{name}')}`"
            )
        elif self._declared is None and stranger and stranger.owner in _UPDATERS:
            self._notes.append(f"updates from {_UPDATERS[stranger.owner]} stop, since it becomes a local skill")

    def _read(self) -> tuple[Tree, Sequence[FileChange]]:
        name, folder = self._name, self._source.folder
        if not (folder / SKILL_FILE).is_file():
            remedy = "Put that file back, or name a rescued edit with --rescued."
            raise InputError("unusable_skill", f"it has no {SKILL_FILE}", remedy, Place(str(folder)))
        exclude = self._declared.exclude if self._declared and self._is_local else ()
        with ignores_of(self._state.base) as ignores:
            copy = copies.read_copy(name, folder, self._folder, ignores, exclude)
            tree, before = self._with_scripts(copy.tree)
            restored = tree.listing.keys() - copy.tree.listing.keys()
            lost = ignores.among([*tree.listing], folder, self._folder) if restored else set()
        copy = copies.Copy(Tree(f for f in tree.files if f.path not in lost), sorted({*copy.ignored, *lost}))
        if (found := frontmatter_of(copy.tree).name) not in (None, name):
            message = f"the edit renames '{name}' to '{found}'"
            raise InputError("name_mismatch", message, "Change it back.", Place(str(folder / SKILL_FILE)))
        self._notes += copy.notes
        return copy.tree, compare(before, copy.tree.listing)

    def _with_scripts(self, edit: Tree) -> tuple[Tree, Listing]:
        """The edit with its real code, and the listing of what it is an edit of."""
        base = self._source.base
        if base is None and any(map(is_stand_in, edit.files)):
            base = self._record  # `gc` has dropped the generation that would tell
        if base is None or base.sandbox is None:
            if stand_ins := [file.path for file in edit.files if is_stand_in(file)]:
                self._notes.append(f"{some(stand_ins)} only stands in for a script that could not be traced")
            return edit, base.files if base else {}
        with Fetcher(Vault(self._home.store), self._state, offline=False) as library:
            original = library.installed(base).tree
        tree, dropped = with_real_scripts(edit, base, original)
        if dropped:
            self._notes.append(f"the edit of {some(dropped)} is left out: on a host, that is only a stand-in")
        return tree, original.listing

    def _fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"local": self._local}
        base, stranger = self._source.base, self._source.stranger
        if self._declared is None:
            was_at = base and base.folder.rpartition("/")[0]
            if category := copies.category_of(stranger) if stranger else was_at:
                fields["category"] = category
            desired = self._state.desired
            if self._target.name in desired.targets and self._target.name not in desired.policy.targets:
                fields["targets"] = [self._target.name]
        if why := self._why_sandboxed():
            fields["sandbox"] = {"network": False, "workdir": False}
            if not (self._declared and self._declared.sandbox):
                self._notes.append(f"it gets the `sandbox` key, since {why}")
        return fields

    def _why_sandboxed(self) -> str:
        """A local skill is trusted, so what was not must say so in its entry."""
        desired, skill, base = self._state.desired, self._declared, self._source.base
        if base is None:
            return "its origin is unknown"
        urls = [base.pin and base.pin.url, desired.source_of(skill)[0] if skill and skill.index_name else None]
        sandboxed = base.sandbox or any(desired.tier_of(url).sandbox for url in urls)
        return "it comes from a sandboxed skill" if sandboxed else ""

    def _replacement(self, tree: Tree, *, force: bool) -> copies.Replacement | None:
        """None when the directory holds `tree` already."""
        base, pin = self._source.base, self._state.lock.get(self._name)
        if base and pin and pin.digest != base.digest:
            self._notes.append("the edit is of another version than the pinned one, whose changes it lacks")
        if not os.path.lexists(self._folder):
            return copies.Replacement(tree)
        if not (self._declared and self._is_local):
            if matches(scan(self._folder), tree.listing):
                return None
            self._refuse_unless(force, "it holds something else, and is not this skill's directory")
            return copies.Replacement(tree)
        present = self._state.local_tree(self._declared)
        if present.digest == tree.digest:
            return None
        if base is None or present.digest != base.digest:
            self._refuse_unless(force or self._is_committed(), "it has uncommitted changes that the edit lacks")
            self._notes.append("the edit is of another version than the state had; look at `git diff`")
        links = [path for path, entry in walk(self._folder) if entry.is_symlink()]
        intact = [link for link in links if _at_or_below(link, present) == _at_or_below(link, tree)]
        if copied := sorted(set(links) - set(intact)):
            self._notes.append(f"the link {some(copied)} becomes a copy, since the edit changes what it led to")
        linked = {file.path for link in intact for file in _at_or_below(link, tree)}
        others = [
            path for path, _ in walk(self._folder) if path not in links and not (present.get(path) or tree.get(path))
        ]
        return copies.Replacement(Tree(file for file in tree.files if file.path not in linked), [*others, *intact])

    def _refuse_unless(self, allowed: bool, message: str) -> None:
        if not allowed:
            remedy = "Commit or move it first, or overwrite it with --force."
            raise RefusedError("guard", message, remedy, Place(self._state.folder.label(self._local)))

    def _is_committed(self) -> bool:
        checkout = inspect_checkout(self._folder)
        ignored = any(self._folder.is_relative_to(path) for path in checkout.ignored)
        return bool(checkout.revision and not checkout.revision.endswith("-dirty") and not ignored)

    def _needs_adoption(self, candidate: Candidate, desired: Desired) -> bool:
        if self._source.stranger:
            return not copies.adopts_by_itself(self._target, self._source.stranger, candidate)
        on_drift = desired.skills[self._name].on_drift or desired.policy.on_drift
        if self._record is None or on_drift == "repair":
            return False
        live = scan(self._target.skills / self._record.folder)
        return bool(live) and not (matches(live, self._record.files) or matches(live, candidate.record.files))


def _at_or_below(path: str, tree: Tree) -> list[File]:
    return [file for file in tree.files if f"{file.path}/".startswith(f"{path}/")]
