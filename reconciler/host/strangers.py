"""The content of what nobody declared, for its digest and its verdict."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reconciler.kinds.registry import gating_of, tree_kind
from reconciler.model.address import full_name
from reconciler.model.litter import is_litter
from reconciler.model.tree import Tree
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, Target
from reconciler.storage.files import real


def path_of(stranger: Stranger, target: Target) -> Path | None:
    """The directory of a tree."""
    if not stranger.has_files:
        return None
    return tree_kind(stranger.kind).root(target) / stranger.folder


def tree_of(stranger: Stranger, targets: Mapping[str, Target], observed: Observed) -> Tree | None:
    """None where there is nothing to audit. Raises an `InputError` for files that cannot be read."""
    from reconciler.sources.folder import read_folder_in_part

    target = targets[stranger.target]
    if path := path_of(stranger, target):
        tree = read_folder_in_part(full_name(stranger.kind, stranger.name), real(path), (), (), within=None)
        return Tree(file for file in tree.files if not is_litter(file.path))
    gating, content = gating_of(stranger.kind), content_of(stranger, targets, observed)
    return gating.tree(content) if gating and content is not None else None


def content_of(stranger: Stranger, targets: Mapping[str, Target], observed: Observed) -> Any:
    """Of a value of a kind that meets the gate, and otherwise None."""
    if stranger.value is None or (gating := gating_of(stranger.value.kind)) is None:
        return None
    live = observed.values[stranger.target, stranger.value.kind].values[stranger.value.name]
    return gating.found(live, targets[stranger.target])
