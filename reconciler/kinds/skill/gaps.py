"""A skill's gaps on one target: those of its files, and those that installing it makes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reconciler.kinds.skill.projection import READABLE_COPY
from reconciler.model.names import Claim, folder_name
from reconciler.model.spec import Desired, Resource
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.plan.candidates import Examined


def gaps_of(
    examined: Examined, installed: Tree, folder: str, claims: Sequence[Claim], desired: Desired
) -> Iterator[str]:
    tree = examined.content.tree
    yield from examined.inspection.gaps
    if above := [path for path in examined.inspection.files_above if not _is_in_a_sibling(path, examined, desired)]:
        yield f"it refers to {some(above, 3)}, above its directory, and nothing there is installed with it"
    by_reason = defaultdict(list)
    for path, why in tree.left_out.items():
        by_reason[why].append(path)
    yield from (f"left out, as {why}: {some(paths, 3)}" for why, paths in by_reason.items())
    yield from _nested_skills(folder, claims)
    if installed is not tree:
        yield from _of_the_sandbox(tree, installed)


def _is_in_a_sibling(path: str, examined: Examined, desired: Desired) -> bool:
    """In a skill of the same index that is installed beside it, wherever it is."""
    skill, folder = desired.skills.get(examined.content.name), path.removeprefix("../").partition("/")[0]
    return skill is not None and any(
        folder_name(other.name) == folder and _placement_of(other) == _placement_of(skill)
        for other in desired.skills.values()
    )


def _placement_of(skill: Resource) -> tuple[object, ...]:
    return skill.index_name, skill.category, skill.groups, skill.targets


def _nested_skills(folder: str, claims: Sequence[Claim]) -> Iterator[str]:
    nested = {claim.path for claim in claims if claim.is_skill and not claim.legacy} - {f"{folder}/{SKILL_FILE}"}
    if paths := sorted(path.removeprefix(f"{folder}/") for path in nested):
        yield f"Hermes also loads {some(paths, 3)} as a skill; `exclude` can leave that out"


def _of_the_sandbox(tree: Tree, installed: Tree) -> Iterator[str]:
    changed = [path for path, stamp in tree.listing.items() if installed.listing.get(path) != stamp]
    if SKILL_FILE in changed:
        changed.remove(SKILL_FILE)
        yield f"its {SKILL_FILE} gains a notice that it is sandboxed"
    if replaced := [path for path in changed if path in installed.listing]:
        yield f"the sandbox replaces {some(replaced, 3)} with stand-ins"
    if withheld := [path for path in changed if path not in installed.listing]:
        yield f"the sandbox withholds {some(withheld, 3)}"
    if copies := sorted(installed.listing.keys() - tree.listing.keys()):
        yield f"its templates can be read with {READABLE_COPY} added, as in {copies[0]}"
