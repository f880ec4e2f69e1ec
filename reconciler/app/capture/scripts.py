"""Giving a sandboxed skill's edit its real code back, in place of the stand-ins that a host holds."""

from difflib import SequenceMatcher

from reconciler.model.inventory import Installed
from reconciler.model.tree import File, Tree
from reconciler.plan.projection import project

_STILL_A_STAND_IN = 0.5  # the share of its lines that an edited stand-in has kept


def with_real_scripts(edit: Tree, base: Installed, original: Tree) -> tuple[Tree, list[str]]:
    """`edit` as an edit of `original`, and the stand-ins whose own edits that drops."""
    projection = project(base.name, original, sandboxed=True)
    files = {file.path: file for file in original.files if file.path not in base.files}
    dropped = []
    for file in edit.files:
        real, stand_in = original.get(file.path), projection.get(file.path)
        untouched = _content(edit.listing[file.path]) == _content(base.files.get(file.path, ""))
        if stand_in in (None, real) or not (untouched or _resembles(file, stand_in)):
            files[file.path] = file
            continue
        if real:
            files[file.path] = real
        if not untouched:
            dropped.append(file.path)
    return Tree(files.values()), dropped


def shows_stand_ins(edit: Tree, record: Installed, original: Tree) -> bool:
    """Whether `edit` can only have come from the projection of `record`."""
    return any(
        record.files.get(path) == stamp != original.listing.get(path) for path, stamp in edit.listing.items()
    )


def _content(stamp: str) -> str:
    return stamp.partition(" ")[2]


def _resembles(file: File, stand_in: File | None) -> bool:
    """Taken for the script, such a file would only call itself."""
    lines = stand_in.data.splitlines() if stand_in else []
    blocks = SequenceMatcher(None, lines, file.data.splitlines(), autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) > len(lines) * _STILL_A_STAND_IN
