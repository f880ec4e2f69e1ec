"""The skills root as it will be once the removals are done: where a skill is, and what is in its way."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from reconciler.model.inventory import Installed
from reconciler.model.litter import matches
from reconciler.model.text import some
from reconciler.model.tree import Listing, parents_of
from reconciler.plan.changes import Hold
from reconciler.plan.inputs import Observed, Owner, Stranger


class Site(NamedTuple):
    source: str | None  # the folder that holds the skill now, ours or not
    live: Listing  # of that folder
    owner: Owner  # of the folder that the skill is to have, should that not be ours
    occupied: bool  # whether that folder is another than `source`, and holds something
    namesakes: tuple[str, ...]  # strangers of this name anywhere under the root
    archived: bool


class Ground:
    def __init__(self, observed: Observed, owned: Mapping[str, Installed], removed: Collection[str]) -> None:
        self._observed = observed
        self._vacated = tuple(f"{owned[name].folder}/" for name in removed)
        self._ours = {skill.folder: name for name, skill in owned.items() if name not in removed}
        self._strangers = {stranger.folder: stranger for stranger in observed.strangers}
        self._within: dict[str, list[str]] = {}  # the skills in each category
        for folder, name in (self._ours | {s.folder: s.name for s in observed.strangers}).items():
            for category in parents_of(folder):
                self._within.setdefault(category, []).append(name)
        self._namesakes: dict[str, list[str]] = {}
        for stranger in observed.strangers:
            if not stranger.is_external:
                for name in {stranger.name, stranger.folder.rpartition("/")[2]}:
                    self._namesakes.setdefault(name, []).append(stranger.folder)

    def site_of(self, new: Installed, old: Installed | None) -> Site:
        folders = self._observed.folders
        source = old.folder if old and folders.get(old.folder) else None
        live, foreign = (folders[source] if source else {}), self._foreign_files(new.folder, old)
        # An equal folder at the new place, with the old one gone, is the skill moved by hand.
        if foreign and source is None and (old is None or matches(foreign, new.files)):
            source, live, foreign = new.folder, foreign, {}
        return Site(
            source=source,
            live=live,
            owner=self._observed.owners.get(new.folder, "person"),
            occupied=bool(foreign),
            namesakes=tuple(folder for folder in self._namesakes.get(new.name, ()) if folder != source),
            archived=new.name in self._observed.archived,
        )

    def obstacle(self, new: Installed, old: Installed | None) -> Hold | None:
        """What no --adopt can clear: a place inside another skill, or one that is the category of others."""
        present = new.folder in self._observed.folders
        if present and old and old.folder == new.folder:
            return None
        for parent in parents_of(new.folder):
            is_skill = parent in self._strangers or self._ours.get(parent, new.name) != new.name
            if what := "a skill" if is_skill else self._observed.unusable.get(parent):
                reason = f"its category {parent} is {what}"
                return Hold(new.name, "conflict", reason, "Choose another category, or move that aside.")
        if present and (inside := self._others_within(new)):
            reason = f"{new.folder} is the category of {some(inside)}"
            return Hold(new.name, "conflict", reason, "Give the skill a `category`, or move those first.")
        return None

    def owner_of(self, path: str) -> Stranger | None:
        """The stranger that a file belongs to."""
        return next((self._strangers[folder] for folder in parents_of(path) if folder in self._strangers), None)

    def _others_within(self, skill: Installed) -> list[str]:
        return sorted(name for name in self._within.get(skill.folder, ()) if name != skill.name)

    def _foreign_files(self, folder: str, old: Installed | None) -> Listing:
        if old and old.folder == folder:
            return {}
        leaving = (*self._vacated, f"{old.folder}/") if old else self._vacated
        live = self._observed.folders.get(folder, {})
        return {path: stamp for path, stamp in live.items() if not f"{folder}/{path}".startswith(leaving)}
