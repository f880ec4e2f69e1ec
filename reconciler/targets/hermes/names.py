"""The names that Hermes derives from files. It refuses to load a skill whose name has two claims."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.names import SKIPPED, Claim
from reconciler.model.tree import SKILL_FILE, Tree, parents_of
from reconciler.plan.target import Clash

_SUPPORT = frozenset({"references", "templates", "assets", "scripts"})
_ALWAYS_SKIPPED = frozenset({".git", ".github", ".hub", ".archive"})  # Hermes 0.13 looks in the rest of SKIPPED


def claims_in(paths: Collection[str], name_in: Callable[[str], str | None]) -> Iterator[Claim]:
    """The claims of the Markdown files among `paths`, which start at a skills root.

    `name_in` gives a SKILL.md's frontmatter name.
    """
    for path in paths:
        if not path.endswith(".md"):
            continue
        *folders, file = path.split("/")
        supporting = any(
            depth and folder in _SUPPORT and "/".join([*folders[:depth], SKILL_FILE]) in paths
            for depth, folder in enumerate(folders)
        )
        if file != SKILL_FILE:
            yield Claim(file.removesuffix(".md"), path, False, supporting)
        elif folders and _ALWAYS_SKIPPED.isdisjoint(folders):
            legacy = supporting or not SKIPPED.isdisjoint(folders)
            for name in sorted({folders[-1], name_in(path) or folders[-1]}):
                yield Claim(name, path, True, legacy)


def claims_at(folder: str, paths: Collection[str], tree: Tree | None) -> Iterator[Claim]:
    """The claims of a skill's files at `folder`. Without their bytes, a nested skill goes by its directory."""

    def name_in(path: str) -> str | None:
        inner = path.removeprefix(f"{folder}/")
        nested = tree.get(inner) if tree and inner != SKILL_FILE else None
        return parse_frontmatter(nested.data).name if nested else None

    return claims_in(dict.fromkeys(f"{folder}/{path}" for path in paths), name_in)


class Namespace:
    """The `Names` of Hermes 0.19. A clash that only 0.13 minds is reported, and holds nothing back."""

    def __init__(self, foreign: Iterable[Claim] = ()) -> None:
        # Skills and stray files apart: many skills have a README.md, and those never compete with each other.
        self._claims: dict[tuple[str, bool], dict[Claim, str | None]] = defaultdict(dict)
        self._by_skill: dict[str, tuple[Claim, ...]] = {}
        self._foreign: dict[str, list[Claim]] = defaultdict(list)  # by each directory above them
        for claim in foreign:
            self._claims[claim.name, claim.is_skill][claim] = None
            for folder in parents_of(claim.path):
                self._foreign[folder].append(claim)

    def forget(self, folders: Iterable[str]) -> None:
        for folder in folders:
            for claim in self._foreign.pop(folder, ()):
                self._claims[claim.name, claim.is_skill].pop(claim, None)

    def assign(self, skill: str, claims: Iterable[Claim]) -> None:
        for claim in self._by_skill.pop(skill, ()):
            self._claims[claim.name, claim.is_skill].pop(claim, None)
        self._by_skill[skill] = tuple(claims)
        for claim in self._by_skill[skill]:
            self._claims[claim.name, claim.is_skill][claim] = skill

    def new_clashes(self, skill: str, claims: Collection[Claim], leaving: Collection[str] = ()) -> list[Clash]:
        had = {claim.name for claim in self._by_skill.get(skill, ()) if not claim.legacy}
        fresh = [claim for claim in claims if not claim.legacy and claim.name not in had]
        gone = tuple(f"{folder}/" for folder in leaving)
        return [
            Clash(claim.name, claim.path, other.path, "Hermes")
            for claim in fresh
            for other in (*self._rivals(claim, skill), *(c for c in claims if _compete(claim, c)))
            if not other.legacy and not other.path.startswith(gone)
        ]

    def standing_clashes(self) -> Iterator[Clash]:
        for name in sorted(name for name, is_skill in self._claims if is_skill):
            owners = self._claims[name, True] | self._claims.get((name, False), {})
            if len(owners) > 1 and any(owners.values()):
                first, second, *_ = sorted(owners, key=lambda c: (not c.is_skill, c.legacy, c.path))
                if first.is_skill:
                    modern = [claim for claim in owners if not claim.legacy and claim != first]
                    rival = modern[0] if modern else second
                    legacy = first.legacy or not modern
                    yield Clash(name, first.path, rival.path, "Hermes 0.13 (not 0.19)" if legacy else "Hermes", legacy)

    def _rivals(self, claim: Claim, skill: str) -> Iterator[Claim]:
        for is_skill in (True, False) if claim.is_skill else (True,):
            owners = self._claims.get((claim.name, is_skill), {})
            yield from (other for other, owner in owners.items() if owner != skill)


def _compete(one: Claim, other: Claim) -> bool:
    return one.name == other.name and one.path != other.path and (one.is_skill or other.is_skill)
