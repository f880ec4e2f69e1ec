"""The skills that Hermes finds on a host beside ours, and who put them there."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from reconciler.hermes import hub, manifest, pins
from reconciler.hermes.home import Home
from reconciler.model import limits
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.names import SKIPPED, Claim, claims_in
from reconciler.model.tree import SKILL_FILE, parents_of
from reconciler.plan.inputs import Owner, Stranger
from reconciler.storage.files import read_if_present

STAGING = ".hub/reconciler-staging"
"""A place under the skills root that every Hermes passes over, for when no other is on its file system."""

_AIWG_MARKERS = (".aiwg-managed", ".aiwg-agent-skill.json")
_AIWG_TAG = "aiwg-managed"


class Owners:
    """Tells from Hermes's own records who put a folder there."""

    def __init__(
        self, home: Home, usage: Mapping[str, Any], tags: Mapping[str, str], installs: Mapping[str, dict[str, Any]]
    ) -> None:
        self._home, self._usage, self._tags = home, usage, tags
        self._hub_folders = {hub.folder_of(name, entry) for name, entry in installs.items()}
        self._hub_names = installs.keys()

    def of(self, name: str, folder: str) -> Owner:
        tag = self._tags.get(name, manifest.TAG)
        if tag == _AIWG_TAG or any(os.path.lexists(self._home.skills / folder / m) for m in _AIWG_MARKERS):
            return "AIWG"
        if folder in self._hub_folders or name in self._hub_names:
            return "hub"
        if tag != manifest.TAG:
            return "stock"
        return "agent" if pins.made_by_agent(self._usage.get(name)) else "person"


def foreign_skills(
    home: Home, ours: Collection[str], external: Collection[Path], owners: Owners
) -> tuple[list[Claim], list[Stranger]]:
    """All claims to a name outside the folders in `ours`, and the outermost skills among them."""
    claims, strangers = [], []
    for root in (home.skills, *external):
        prefix = "" if root == home.skills else f"{root}/"
        paths = set(_markdown_files(root, () if prefix else {*ours, STAGING}))
        names = {path: _name_in(root / path) for path in paths if path.endswith(f"/{SKILL_FILE}")}
        found = list(claims_in(paths, names.get))
        claims += [claim._replace(path=prefix + claim.path) for claim in found]
        folders = {claim.folder for claim in found if claim.is_skill and not claim.legacy}
        for folder in sorted(folders):
            if folders.isdisjoint(parents_of(folder)):
                name = names[f"{folder}/{SKILL_FILE}"] or folder.rpartition("/")[2]
                strangers.append(Stranger(name, prefix + folder, owners.of(name, prefix + folder)))
    return claims, strangers


def archived_names(home: Home) -> frozenset[str]:
    archive = home.skills / ".archive"
    return frozenset(os.listdir(archive) if archive.is_dir() else ())


def suppressed_names(home: Home) -> frozenset[str]:
    return frozenset((read_if_present(home.skills / ".curator_suppressed") or b"").decode("utf-8", "replace").split())


def active_profile(home: Home) -> str | None:
    """The profile that the `hermes` command follows instead of this home."""
    name = (read_if_present(home.root / "active_profile") or b"").decode("utf-8", "replace").strip()
    return None if name in ("", "default") else name


def _markdown_files(root: Path, skip: Collection[str]) -> Iterator[str]:
    """Hermes follows links to folders, so this does too, each of them once."""
    followed = {os.path.realpath(root)}
    pending = [""]
    while pending:
        prefix = pending.pop()
        try:
            entries = list(os.scandir(root / prefix))
        except OSError:
            continue  # Hermes passes over what it cannot list
        for entry in entries:
            path = prefix + entry.name
            if path in skip or entry.name == ".git":
                continue
            if not os.path.isdir(entry):
                if entry.name.endswith(".md"):
                    yield path
            elif not entry.is_symlink():
                pending.append(f"{path}/")
            elif entry.name not in SKIPPED and (target := os.path.realpath(entry)) not in followed:
                followed.add(target)
                pending.append(f"{path}/")


def _name_in(file: Path) -> str | None:
    try:
        with open(os.open(file, os.O_RDONLY | os.O_NONBLOCK), "rb") as stream:
            return parse_frontmatter(stream.read(limits.BYTES_PER_SKILL) or b"").name
    except OSError:
        return None
