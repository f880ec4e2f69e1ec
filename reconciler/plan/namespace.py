"""Which skill names are taken, so that no newcomer makes one ambiguous to Hermes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from reconciler.model.names import Claim
from reconciler.model.tree import SKILL_FILE, parents_of


class Clash(NamedTuple):
    name: str
    ours: str  # a path
    theirs: str
    legacy: bool  # True when only Hermes 0.13 minds


class Namespace:
    def __init__(self, foreign: Iterable[Claim] = ()) -> None:
        # Skills and stray files apart: many skills have a README.md, and those never compete with each other.
        self._claims: dict[tuple[str, bool], dict[Claim, str | None]] = defaultdict(dict)
        self._by_skill: dict[str, tuple[Claim, ...]] = {}
        self._foreign: dict[str, list[Claim]] = defaultdict(list)  # by each folder above them
        for claim in foreign:
            self._claims[claim.name, claim.is_skill][claim] = None
            for folder in parents_of(claim.path):
                self._foreign[folder].append(claim)

    def forget(self, folders: Iterable[str]) -> None:
        """Drop the claims of others' folders that are adopted or displaced."""
        for folder in folders:
            for claim in self._foreign.pop(folder, ()):
                self._claims[claim.name, claim.is_skill].pop(claim, None)

    def assign(self, skill: str, claims: Iterable[Claim]) -> None:
        """Replace what one of our skills claims."""
        for claim in self._by_skill.pop(skill, ()):
            self._claims[claim.name, claim.is_skill].pop(claim, None)
        self._by_skill[skill] = tuple(claims)
        for claim in self._by_skill[skill]:
            self._claims[claim.name, claim.is_skill][claim] = skill

    def new_clashes(self, skill: str, claims: Collection[Claim], leaving: Collection[str] = ()) -> list[Clash]:
        """What Hermes 0.19 could not load once `skill` makes `claims` and the `leaving` folders go."""
        had = {claim.name for claim in self._by_skill.get(skill, ()) if not claim.legacy}
        fresh = [claim for claim in claims if not claim.legacy and claim.name not in had]
        gone = tuple(f"{folder}/" for folder in leaving)
        return [
            Clash(claim.name, claim.path, other.path, False)
            for claim in fresh
            for other in (*self._rivals(claim, skill), *(c for c in claims if _compete(claim, c)))
            if not other.legacy and not other.path.startswith(gone)
        ]

    def warnings(self) -> Iterator[str]:
        """One for each name that is ambiguous already and that one of our skills has a part in."""
        for clash in self.standing_clashes():
            who = "Hermes 0.13 (not 0.19)" if clash.legacy else "Hermes"
            twins = not clash.legacy and clash.theirs.endswith(f"/{SKILL_FILE}")
            remedy = f"; --adopt {clash.name} rescues the one that is not ours" if twins else ""
            yield f"{who} cannot load '{clash.name}': {clash.ours} clashes with {clash.theirs}{remedy}"

    def standing_clashes(self) -> Iterator[Clash]:
        for name in sorted(name for name, is_skill in self._claims if is_skill):
            owners = self._claims[name, True] | self._claims.get((name, False), {})
            if len(owners) > 1 and any(owners.values()):
                first, second, *_ = sorted(owners, key=lambda c: (not c.is_skill, c.legacy, c.path))
                if first.is_skill:
                    modern = [claim for claim in owners if not claim.legacy and claim != first]
                    yield Clash(name, first.path, (modern or [second])[0].path, first.legacy or not modern)

    def _rivals(self, claim: Claim, skill: str) -> Iterator[Claim]:
        for is_skill in (True, False) if claim.is_skill else (True,):
            owners = self._claims.get((claim.name, is_skill), {})
            yield from (other for other, owner in owners.items() if owner != skill)


def _compete(one: Claim, other: Claim) -> bool:
    return one.name == other.name and one.path != other.path and (one.is_skill or other.is_skill)
