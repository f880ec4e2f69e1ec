"""The skills in Hermes's directories, each counted once. Hermes knows a file by its path with links resolved."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from reconciler.model.names import Claim
from reconciler.model.tree import SKILL_FILE, parents_of
from reconciler.plan.target import SurveyRequest
from reconciler.storage.skill_files import Route, is_within, markdown_routes, names_in, real_places
from reconciler.targets.hermes.names import claims_in


class _Sighting(NamedTuple):
    claim: Claim  # its path is absolute outside the home
    route: Route
    frontmatter_name: str | None

    @property
    def is_external(self) -> bool:
        return self.claim.path.startswith("/")

    @property
    def is_alias(self) -> bool:
        """Whether only a link gives the file this name."""
        folder, file = os.path.split(self.route.real_file)
        own_name = os.path.basename(folder) if file == SKILL_FILE else file.removesuffix(".md")
        return self.claim.name not in (own_name, self.frontmatter_name)


class Sightings:
    def __init__(self, skills_root: Path, request: SurveyRequest) -> None:
        self._skills_root = skills_root
        self._ours = real_places(skills_root, request.ours)
        self._wanted = real_places(skills_root, request.names)
        self._categories = {category for folder in request.names for category in parents_of(folder)}
        self._seen: list[_Sighting] = []

    def look_in(self, root: Path, skip: Collection[str]) -> None:
        prefix = "" if root == self._skills_root else f"{root}/"
        routes = {route.path: route for route in markdown_routes(root, skip)}
        names = names_in(root, [path for path in routes if path.endswith(f"/{SKILL_FILE}")])
        for claim in claims_in(routes, names.get):
            placed = claim._replace(path=prefix + claim.path)
            self._seen.append(_Sighting(placed, routes[claim.path], names.get(claim.path)))

    def claims(self) -> tuple[Claim, ...]:
        """One for each name of each file, without those that our own skills make."""
        claims: dict[tuple[str, str], Claim] = {}
        for seen in sorted(self._seen, key=self._rank_of_claim):
            if seen.is_alias or not is_within(seen.route.real_file, self._ours):
                claims.setdefault((seen.claim.name, seen.route.real_file), seen.claim)
        return tuple(claims.values())

    def skills(self) -> dict[str, str]:
        """The name of each outermost skill that is not ours, by its directory. Those in the home come first."""
        found = {seen.claim.folder: seen for seen in self._seen if seen.claim.is_skill and not seen.claim.legacy}
        outermost = [seen for folder, seen in found.items() if found.keys().isdisjoint(parents_of(folder))]
        skills, counted = {}, set()
        for seen in sorted(outermost, key=_rank_of_folder):
            folder, real_folder = seen.claim.folder, seen.route.real_folder
            is_new = real_folder not in counted and not is_within(f"{real_folder}/{SKILL_FILE}", self._ours)
            # The plan must know a category for a skill, or it would install inside that one.
            if is_new or folder in self._categories:
                counted.add(real_folder)
                skills[folder] = seen.frontmatter_name or os.path.basename(folder)
        return skills

    def _rank_of_claim(self, seen: _Sighting) -> tuple[bool, bool, bool, bool]:
        """The path that is kept decides whether the claim goes when a directory is adopted."""
        is_adoptable = not seen.is_external and is_within(seen.route.real_file, self._wanted)
        return seen.claim.legacy, not is_adoptable, not seen.route.is_direct, seen.is_external


def _rank_of_folder(seen: _Sighting) -> tuple[bool, bool, str]:
    return seen.is_external, not seen.route.is_direct, seen.claim.folder
