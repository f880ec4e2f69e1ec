"""From the files of a skill's directory to a Tree: what is refused, and which of two twins is kept."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.gated import main_file_of, titled
from reconciler.model.layout import Files, Found, Item, ItemKind, lay_out
from reconciler.model.tree import SKILL_FILE, File, Tree, parents_of

_EXCLUDE = "Leave it out with `exclude`, or ask its author to change it."
_REORDERS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")
_JOINER = "\u200d"


class ExcludableError(InputError):
    """A skill is refused for some of its files, which `exclude` could leave out."""


def read_tree(name: str, files: Files, top: Found, exclude: Sequence[str]) -> Tree:
    """Check the paths and sizes, and only then read. Refuses the skill, by `name`, with an `InputError`."""
    items, left_out, is_cut_short = lay_out(files, top, exclude)
    if is_cut_short:
        raise _too_large(name, f"it has more than {limits.FILES_PER_SKILL:,} files")
    for path, item in items.items():
        _check_path(name, path, item)
    if sum(files.sizes(list(items.values()))) > limits.BYTES_PER_SKILL:
        raise _too_large(name, f"it is larger than {limits.BYTES_PER_SKILL // limits.MIB} MiB")
    if (main_file := main_file_of(name)) not in items:
        why = f"its {main_file} is {left_out[main_file]}" if main_file in left_out else f"it has no {main_file}"
        raise _refusal(name, why, "Check its path, and that `exclude` leaves that file in.")
    kept, twins = _without_twins(
        [File(path, item.kind == "executable", files.read(item)) for path, item in items.items()]
    )
    _check_collisions(name, [file.path for file in kept])
    return Tree(kept, left_out={**left_out, **twins})


class TreeEntry(NamedTuple):
    """A member of an archive, or of any other flat list of files."""

    path: str
    kind: ItemKind
    size: int
    handle: str  # what the reader needs to get the bytes, or a link's target


def build_tree(name: str, entries: Iterable[TreeEntry], exclude: Sequence[str], read: Callable[[str], bytes]) -> Tree:
    """`read_tree` for a flat list."""
    files = _ListedFiles(name, entries, read)
    return read_tree(name, files, Found("", files.root), exclude)


class _ListedFiles:
    """An item's key is its path."""

    root = Item("folder", "")

    def __init__(self, name: str, entries: Iterable[TreeEntry], read: Callable[[str], bytes]) -> None:
        self._read, self._entries = read, dict[str, TreeEntry]()
        self._children: dict[str, dict[str, Item]] = {"": {}}
        for entry in entries:
            if not entry.path or entry.path.startswith("/"):
                raise _refusal(name, f"{entry.path} is an unsafe path")
            self._entries[entry.path] = entry
            for item in (*(Item("folder", parent) for parent in parents_of(entry.path)), Item(entry.kind, entry.path)):
                parent, _, child = item.key.rpartition("/")
                siblings = self._children.setdefault(parent, {})
                if child in siblings and {siblings[child].kind, item.kind} != {"folder"}:
                    raise _refusal(name, f"{item.key} is listed twice")
                siblings[child] = item

    def children(self, folder: Item) -> Mapping[str, Item]:
        return self._children.get(folder.key, {})

    def target_of(self, link: Item) -> str:
        return self.read(link).decode("utf-8", "replace")

    def sizes(self, files: Sequence[Item]) -> Sequence[int]:
        return [self._entries[file.key].size for file in files]

    def read(self, file: Item) -> bytes:
        return self._read(self._entries[file.key].handle)


def _refusal(name: str, why: str, remedy: str = _EXCLUDE, code: str = "unusable_skill") -> InputError:
    return ExcludableError(code, f"{titled(name)} is refused: {why}", remedy)


def _too_large(name: str, why: str) -> InputError:
    return _refusal(name, why, "Leave the bulk out with `exclude`.", "limit")


def _check_path(name: str, path: str, item: Item) -> None:
    parts = path.split("/")
    if item.kind == "special file":
        raise _refusal(name, f"{path} is a special file")
    if not all(map(_is_safe, parts)):
        raise _refusal(name, f"{path} is an unsafe path")
    if len(parts) > limits.PATH_DEPTH or len(path.encode()) > limits.PATH_BYTES:
        most = f"{limits.PATH_DEPTH} levels or {limits.PATH_BYTES} bytes"
        raise _refusal(name, f"the path {path[:60]}... has more than {most}", code="limit")


def _is_safe(part: str) -> bool:
    if "\\" in part or (not part.isprintable() and not _is_spelling(part)):
        return False
    visible = _folded(part)
    return (
        visible not in ("", ".", "..") and visible.rstrip(". ") not in (".git", "git~1") and len(part.encode()) <= 255
    )


def _is_spelling(part: str) -> bool:
    """Persian, Thai and other scripts need invisible characters. In an ASCII name they only hide something."""
    if _REORDERS_TEXT.search(part) or any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in part):
        return False
    return not _visible(part).isascii() or _visible(part) == part.replace(_JOINER, "")


def _visible(path: str) -> str:
    return path if path.isprintable() else "".join(c for c in path if unicodedata.category(c) != "Cf")


def _folded(path: str) -> str:
    """Equal for two paths that macOS takes for one."""
    return unicodedata.normalize("NFC", _visible(path)).casefold()


def _without_twins(files: Sequence[File]) -> tuple[list[File], dict[str, str]]:
    """One of each set of equal files that would collide, and why each other one is left out."""
    kept: dict[tuple[str, bytes], File] = {}
    left_out = {}
    sizes = Counter(parent for file in files for parent in parents_of(file.path))

    def preference(file: File) -> tuple[bool, list[int], str]:
        """Of twin directories, the fuller one stays."""
        return file.path != SKILL_FILE, [-sizes[parent] for parent in parents_of(file.path)], file.path

    for file in sorted(files, key=preference):
        first = kept.setdefault((_folded(file.path), file.data), file)
        if first is not file:
            left_out[file.path] = f"a twin of {first.path}"
    return list(kept.values()), left_out


def _check_collisions(name: str, files: Sequence[str]) -> None:
    spellings: dict[str, str] = {}
    folders = {parent for file in files for parent in parents_of(file)}
    for path in (*files, *folders):
        if (earlier := spellings.setdefault(_folded(path), path)) != path:
            first, second = sorted((earlier, path))
            raise _refusal(name, f"{first} and {second} differ only in case, and would collide")
