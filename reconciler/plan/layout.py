"""A root as it will be once the removals are done: where a tree is, and what is in its way."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from reconciler.model.address import Address
from reconciler.model.gated import bare_name
from reconciler.model.inventory import Installed
from reconciler.model.litter import matches
from reconciler.model.text import some
from reconciler.model.tree import Listing, parents_of
from reconciler.plan.changes import Hold
from reconciler.plan.inputs import SeenTrees
from reconciler.plan.target import BY_HAND, Stranger


class Site(NamedTuple):
    """The place that a tree is to have."""

    source: str | None  # the directory that holds the tree now, ours or not
    live: Listing  # of that directory
    owner: str  # in words: who put there what is at the new place, should that not be ours
    has_installer: bool  # whether that owner is a tool, which would go on managing it
    occupied: bool  # whether the new place is not `source`, and holds something
    namesakes: tuple[str, ...]  # unmanaged directories of this name anywhere under the root
    absence: str  # why it is gone, should it be


class Layout:
    def __init__(
        self, seen: SeenTrees, owned: Mapping[str, Installed], removed: Collection[str], owners: Mapping[str, str]
    ) -> None:
        strangers = seen.survey.strangers
        self._seen, self._owners = seen, owners
        self._vacated = tuple(f"{owned[name].folder}/" for name in removed)
        self._ours = {tree.folder: name for name, tree in owned.items() if name not in removed}
        self._strangers = {stranger.folder: stranger for stranger in strangers}
        self._within: dict[str, list[str]] = {}  # the skills in each category
        for folder, name in (self._ours | {stranger.folder: stranger.name for stranger in strangers}).items():
            for category in parents_of(folder):
                self._within.setdefault(category, []).append(name)
        self._namesakes: dict[str, list[str]] = {}
        for stranger in strangers:
            if not stranger.is_external:
                for name in {stranger.name, stranger.folder.rpartition("/")[2]}:
                    self._namesakes.setdefault(name, []).append(stranger.folder)

    def site_of(self, new: Installed, old: Installed | None) -> Site:
        folders = self._seen.folders
        source = old.folder if old and folders.get(old.folder) else None
        live, foreign = (folders[source] if source else {}), self._foreign_files(new.folder, old)
        # An equal directory at the new place, with the old one gone, is the skill moved by hand.
        if foreign and source is None and (old is None or matches(foreign, new.files)):
            source, live, foreign = new.folder, foreign, {}
        owner = self._seen.survey.owners.get(new.folder, "person")
        return Site(
            source=source,
            live=live,
            owner=self._owners[owner],
            has_installer=owner not in BY_HAND,
            occupied=bool(foreign),
            namesakes=tuple(folder for folder in self._namesakes.get(bare_name(new.name), ()) if folder != source),
            absence=self._seen.survey.absences.get(new.name, "missing"),
        )

    def obstacle(self, address: Address, new: Installed, old: Installed | None) -> Hold | None:
        """What no --adopt can clear: a place inside another skill, or one that is the category of others."""
        present = new.folder in self._seen.folders
        if present and old and old.folder == new.folder:
            return None
        for parent in parents_of(new.folder):
            is_skill = parent in self._strangers or self._ours.get(parent, new.name) != new.name
            if what := "a skill" if is_skill else self._seen.unusable.get(parent):
                reason = f"its category {parent} is {what}"
                return Hold.at(address, "conflict", reason, "Choose another category, or move that aside.")
        if present and (inside := self._others_within(new)):
            reason = f"{new.folder} is the category of {some(inside)}"
            return Hold.at(
                address, "conflict", reason, "Move those first. If the agent has categories, a `category` also helps."
            )
        return None

    def owner_of(self, path: str) -> Stranger | None:
        """The unmanaged skill that a file belongs to."""
        return next((self._strangers[folder] for folder in parents_of(path) if folder in self._strangers), None)

    def _others_within(self, skill: Installed) -> list[str]:
        return sorted(name for name in self._within.get(skill.folder, ()) if name != skill.name)

    def _foreign_files(self, folder: str, old: Installed | None) -> Listing:
        if old and old.folder == folder:
            return {}
        leaving = (*self._vacated, f"{old.folder}/") if old else self._vacated
        live = self._seen.folders.get(folder, {})
        return {path: stamp for path, stamp in live.items() if not f"{folder}/{path}".startswith(leaving)}
