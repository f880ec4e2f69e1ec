"""Giving a sandboxed skill's edit its real code back, in place of the stand-ins that a host holds."""

from reconciler.kinds.skill.notice import without_notice
from reconciler.kinds.skill.projection import is_code
from reconciler.kinds.skill.stand_ins import PLACE_VARIABLE
from reconciler.model.inventory import Installed
from reconciler.model.tree import SKILL_FILE, File, Tree


def is_stand_in(file: File) -> bool:
    """Edited or not. Taken for the script, it would only call itself."""
    return is_code(file) and PLACE_VARIABLE.encode() in file.data


def with_real_scripts(edit: Tree, base: Installed, original: Tree) -> tuple[Tree, list[str]]:
    """`edit` as an edit of `original`, and the stand-ins whose own edits that drops.

    What was installed is read from the record, since another release may project `original` otherwise.
    """
    files = {file.path: file for file in original.files if file.path not in base.files}
    dropped = []
    for file in edit.files:
        untouched = edit.listing[file.path] == base.files.get(file.path)
        if not (untouched or is_stand_in(file)):
            files[file.path] = without_notice(file) if file.path == SKILL_FILE else file
            continue
        if real := original.get(file.path):
            files[file.path] = real
        if not untouched:
            dropped.append(file.path)
    return Tree(files.values()), dropped
