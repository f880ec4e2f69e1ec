"""What Finder and Python leave in a directory. It is overlooked on a host, and never in what is audited."""

from reconciler.model.tree import Listing

_BYTECODE_FOLDER = "__pycache__"


def is_bytecode(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return folder.rpartition("/")[2] == _BYTECODE_FOLDER and name.endswith((".pyc", ".pyo"))


def is_litter(path: str) -> bool:
    return path.rpartition("/")[2] == ".DS_Store" or is_bytecode(path)


def without_litter(live: Listing, reference: Listing) -> Listing:
    """`live`, less the litter that `reference` does not itself hold."""
    if live.keys() == reference.keys():
        return live
    return {path: stamp for path, stamp in live.items() if path in reference or not is_litter(path)}


def matches(live: Listing | None, reference: Listing) -> bool:
    return live is not None and without_litter(live, reference) == reference
