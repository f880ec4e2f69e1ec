"""Reading only the revocations at the tip of a base's ref.

The tip was not reviewed here and may be of a later release, so no fault elsewhere in it hides a revocation.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.bases import folder_of, mirror_of
from reconciler.desired.folders import StateFolder, yaml_names
from reconciler.desired.reasons import reasons_in
from reconciler.model.bases import BaseSpec
from reconciler.model.errors import Fault, InputError, Place, ReconcilerError
from reconciler.model.yaml_nodes import Node
from reconciler.storage.cache import cache_root, code_key, key_of, recall, remember
from reconciler.storage.codec import decoded, encoded
from reconciler.storage.yaml_files import read_yaml

_MEND = "The base's owners must mend it."


class TipReading(NamedTuple):
    revoked: Mapping[str, Mapping[str, str]] = {}  # by group, or "" for every host: the reason for each entry
    faults: tuple[Fault, ...] = ()  # why there may be more
    receipt: str = ""  # a key of what upstream advertised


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
            reading = mirror.read(tip, spec.ref, lambda: _revocations(folder_of(spec, mirror, tip, only_yaml=True)))
    except ReconcilerError as error:
        return TipReading(faults=error.faults)
    if tip in advertised and not reading.faults:
        remember(file, encoded(reading._replace(receipt=receipt)))
    return reading


def _revocations(folder: StateFolder) -> TipReading:
    revoked: dict[str, dict[str, str]] = {}
    faults: list[Fault] = []
    for name in yaml_names(folder):
        try:
            raw, file = folder.read(name) or b"", folder.label(name)
            if not raw:  # as a failed write leaves it
                raise InputError("empty_file", "the file is empty", _MEND, Place(file))
            for group, node in _lists(read_yaml(raw, file)):
                entries = [each for each in node.children if each.kind == "scalar" and each.text]
                if node.kind != "sequence" or len(entries) < len(node.children):
                    faults.append(Fault("schema", "`revoked` must be a list of text", _MEND, node.place(file)))
                texts = [each.text for each in entries] if node.kind == "sequence" else []
                reasons = reasons_in({file: raw}, texts, [each.place(file) for each in entries[: len(texts)]])
                revoked.setdefault(group, {}).update({text: reasons.get(text, "") for text in texts})
        except InputError as error:
            faults += error.faults
    return TipReading(revoked, tuple(faults))


def _lists(root: Node | None) -> Iterator[tuple[str, Node]]:
    overrides = root.at(["overrides"]) if root else None
    groups = overrides.entries if overrides and overrides.kind == "mapping" else ()
    for group, scope in (("", ()), *((group, ("overrides", group)) for group in groups)):
        node = root.at([*scope, "policy", "revoked"]) if root else None
        if node is not None and not node.is_null:
            yield group, node
