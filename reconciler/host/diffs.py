"""`--diff`: the lines behind a plan's changes and its held drift."""

import json
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from reconciler.host.fetcher import Fetcher
from reconciler.kinds.registry import gating_of, tree_kind
from reconciler.model import limits
from reconciler.model.address import Address
from reconciler.model.differences import file_diff
from reconciler.model.errors import DegradedError
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.tree import File, FileChange, Tree, compare
from reconciler.plan.changes import Plan, ValueChange, address_of
from reconciler.storage.files import real


def plan_diffs(plan: Plan, fetcher: Fetcher) -> dict[str, list[str]]:
    """By each full label: from the host to what apply puts there or, for held drift, the edit itself."""

    def projected(address: Address, record: Installed | None) -> Tree:
        if record is None:
            return Tree([])
        return tree_kind(address.kind).project(record, fetcher.tree(record), plan.targets[address.target])

    def live(address: Address, folder: str | None, files: Iterable[FileChange]) -> Tree:
        root = tree_kind(address.kind).root(plan.targets[address.target])
        return _live_files(root / folder, files) if folder else Tree([])

    diffs = {}
    for change in plan.trees:
        address, files = address_of(change), change.files
        before, after = live(address, change.source, files), projected(address, change.after)
        diffs[address.full_label] = _diff(address.full_name, files, before, after)
    for hold in plan.held:
        address = address_of(hold)
        if hold.files and (record := plan.result.trees.get(address)):
            try:
                applied = projected(address, record)
            except DegradedError as error:
                diffs[address.full_label] = [f"\\ no diff: {error}"]
            else:
                edited = live(address, record.folder, hold.files)
                diffs[address.full_label] = _diff(address.full_name, hold.files, applied, edited)
    return diffs | dict(_of_values(plan))


def _of_values(plan: Plan) -> Iterator[tuple[str, list[str]]]:
    for change in plan.values:
        address = address_of(change)
        if change.rescue and change.after is not None:
            yield address.full_label, _undone_lines(change)
        elif change.digest:
            old, new = (admitted_tree(address, inventory) for inventory in (plan.before, plan.result))
            yield address.full_label, tree_diff(address.full_name, old, new)


def _undone_lines(change: ValueChange) -> list[str]:
    """From someone's value on the host to ours. Theirs may hold a secret."""
    from reconciler.audit.known.written_secrets import secrets_in_data, without

    secrets, name = list(secrets_in_data(change.name, change.before)), address_of(change).full_name
    old, new = (File(name, False, _as_text(value).encode(errors="replace")) for value in (change.before, change.after))
    return [without(secrets, line) for line in file_diff(name, old, new)]


def _as_text(value: object) -> str:
    """With a line for each line of a text, however deep that lies."""
    if isinstance(value, str):
        return value.removesuffix("\n") + "\n"
    return json.dumps(value, indent=2, ensure_ascii=False, default=str).replace("\\n", "\n") + "\n"


def admitted_tree(address: Address, inventory: Inventory) -> Tree:
    """The tree that stands for a value, which has no files unless the gate let it in."""
    owned, gating = inventory.values.get(address), gating_of(address.kind)
    return gating.tree(owned.admission.content) if gating and owned and owned.admission else Tree([])


def tree_diff(name: str, old: Tree, new: Tree) -> list[str]:
    return _diff(name, compare(old.listing, new.listing), old, new)


def _diff(name: str, files: Iterable[FileChange], old: Tree, new: Tree) -> list[str]:
    return [line for path, _ in files for line in file_diff(f"{name}/{path}", old.get(path), new.get(path))]


def _live_files(folder: Path, files: Iterable[FileChange]) -> Tree:
    if folder.is_symlink():
        return Tree([])
    return Tree(filter(None, (_live_file(folder, path) for path, _ in files)))


def _live_file(folder: Path, path: str) -> File | None:
    file = folder / path
    try:
        info = file.lstat()
        if stat.S_ISDIR(info.st_mode) or not real(file.parent).is_relative_to(real(folder)):
            return None
        if stat.S_ISREG(info.st_mode) and info.st_size <= limits.BYTES_PER_SKILL:
            return File(path, bool(info.st_mode & stat.S_IXUSR), file.read_bytes())
        what = b"a link to " + os.fsencode(file.readlink()) if file.is_symlink() else b"not shown"
    except OSError:
        return None
    return File(path, False, b"(" + what + b")\n")
