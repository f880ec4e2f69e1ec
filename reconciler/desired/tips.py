"""Reading only the revocations at the tip of a base's ref.

The tip was not reviewed here and may be of a later release, so no fault elsewhere in it hides a revocation.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.bases import folder_of, mirror_of
from reconciler.desired.folders import StateFolder, yaml_names
from reconciler.desired.load import load_desired
from reconciler.desired.reasons import reasons_in
from reconciler.model.bases import BaseSpec
from reconciler.model.errors import Fault, InputError, ReconcilerError
from reconciler.model.groups import Groups, circular, groups_of
from reconciler.model.revocations import is_well_formed
from reconciler.model.yaml_nodes import Node
from reconciler.storage.cache import cache_root, code_key, key_of, recall, remember
from reconciler.storage.codec import decoded, encoded
from reconciler.storage.yaml_files import read_yaml

EVERY_HOST = ""
_MEND = "The base's owners must mend it."


class TipReading(NamedTuple):
    revoked: Mapping[str, Mapping[str, str]] = {}  # by group or EVERY_HOST: the reason for each entry
    groups: Mapping[str, tuple[str, ...]] = {}
    faults: tuple[Fault, ...] = ()  # why there may be more
    doubt: str = ""  # why an entry that is missing may not have been lifted on purpose
    receipt: str = ""  # a key of what upstream advertised

    def revoked_for(self, host: str, given: Collection[str], tables: Collection[Groups]) -> dict[str, str]:
        """The host counts as in a group by any of the `tables`, or by the tip's own patterns."""
        filled = {group: patterns for group, patterns in self.groups.items() if patterns}
        updated = ({**self.groups, **table, **filled} for table in tables)
        groups = {g for table in (*tables, *updated) if not circular(table) for g in groups_of(table, host, given)}
        return {
            entry: why for each in (EVERY_HOST, *sorted(groups)) for entry, why in self.revoked.get(each, {}).items()
        }


def read_tip(spec: BaseSpec, start: Path) -> TipReading:
    """While the tip has not moved, this is one request and no fetch."""
    mirror = mirror_of(spec, start, offline=False)
    file = cache_root() / "pulls" / key_of(str(mirror.path), spec.ref or "", spec.path or "")
    try:
        with mirror.objects:
            advertised = mirror.advertised(spec.ref)
            receipt, cached = key_of(code_key(), advertised), recall(file, partial(decoded, TipReading))
            if advertised and cached and cached.receipt == receipt:
                return cached
            tip = mirror.tip(spec.ref)
            reading = mirror.read(tip, spec.ref, lambda: _read(folder_of(spec, mirror, tip, only_yaml=True)))
    except ReconcilerError as error:
        return TipReading(faults=error.faults)
    if tip in advertised and not reading.faults:
        remember(file, encoded(reading._replace(receipt=receipt)))
    return reading


def _read(folder: StateFolder) -> TipReading:
    revoked: dict[str, dict[str, str]] = {}
    files, groups, faults = dict[str, bytes](), dict[str, tuple[str, ...]](), list[Fault]()
    for name in yaml_names(folder):
        file = folder.label(name)
        try:
            files[file] = folder.read(name) or b""
            root = read_yaml(files[file], file)
        except InputError as error:
            faults += error.faults
            continue
        groups |= {group: tuple(each.text for each in _texts(node)) for group, node in _entries(root, "groups")}
        for group, node in _revoked_lists(root):
            entries = [each for each in _texts(node) if is_well_formed(each.text)]
            if node.kind != "sequence" or len(entries) < len(node.children):
                message = "`revoked` must list names and whole digests"
                faults.append(Fault("schema", message, _MEND, node.place(file)))
            reasons = reasons_in(files, [each.text for each in entries], [each.place(file) for each in entries])
            revoked.setdefault(group, {}).update({each.text: reasons.get(each.text, "") for each in entries})
    return TipReading(revoked, groups, tuple(faults), _doubt_about(files, folder.label()))


def _doubt_about(files: Mapping[str, bytes], folder: str) -> str:
    try:
        load_desired(files, folder)
    except InputError as error:
        return str(error.faults[0])
    return next((f"{file} is empty, as a failed write leaves it" for file in files if not files[file]), "")


def _revoked_lists(root: Node | None) -> Iterator[tuple[str, Node]]:
    for group, scope in ((EVERY_HOST, root), *_entries(root, "overrides")):
        node = scope.at(["policy", "revoked"]) if scope else None
        if node is not None and not node.is_null:
            yield group, node


def _entries(root: Node | None, section: str) -> list[tuple[str, Node]]:
    node = root.at([section]) if root else None
    return [(key, value) for key, (_, value) in node.entries.items()] if node and node.kind == "mapping" else []


def _texts(node: Node) -> list[Node]:
    return [each for each in node.children if each.kind == "scalar"] if node.kind == "sequence" else []
