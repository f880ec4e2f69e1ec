"""From the raw entries of a Git tree or a directory to a Tree: what is dropped, copied and refused."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.tree import SKILL_FILE, File, Tree

_EXCLUDE = "Leave it out with `exclude`, or ask the skill's author to change it."
_GLOB_PARTS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_MAX_LINK_HOPS = 8


class ExcludableError(InputError):
    """A skill is refused for some of its files, which `exclude` could leave out."""


class TreeEntry(NamedTuple):
    path: str
    kind: Literal["file", "executable", "link", "submodule", "special file"]
    size: int
    handle: str  # what the reader needs to get the bytes, or a link's target


def build_tree(name: str, entries: Iterable[TreeEntry], exclude: Sequence[str], read: Callable[[str], bytes]) -> Tree:
    """Check the entries, and only then read them. Refuses the skill, by `name`, with an `InputError`."""
    kept = [entry for entry in entries if not is_excluded(entry.path, exclude)]
    _check_size(name, kept)
    _check_paths(name, kept)
    content = {entry.path: read(entry.handle) for entry in kept}
    by_path = {entry.path: entry for entry in kept}
    sources = [_follow(name, entry, by_path, content) for entry in kept]
    _check_size(name, sources)
    if SKILL_FILE not in by_path:
        raise _refusal(name, f"it has no {SKILL_FILE}", "Check its path, and that `exclude` leaves that file in.")
    return Tree(
        File(entry.path, source.kind == "executable", content[source.path])
        for entry, source in zip(kept, sources, strict=True)
    )


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    """As in .gitignore: a pattern with no slash matches at any depth, and a directory takes its content."""
    return any(_compile(pattern).fullmatch(path) for pattern in patterns)


@lru_cache(maxsize=256)
def _compile(pattern: str) -> re.Pattern[str]:
    pattern = re.sub(r"\*{3,}", "**", pattern.rstrip("/"))
    anywhere = "" if "/" in pattern else "(?:.*/)?"
    parts = re.split(r"(\*\*/|\*\*|\*|\?)", pattern.removeprefix("./").lstrip("/"))
    return re.compile(anywhere + "".join(_GLOB_PARTS.get(p) or re.escape(p) for p in parts) + "(?:/.*)?", re.S)


def _refusal(name: str, why: str, remedy: str = _EXCLUDE, code: str = "unusable_skill") -> InputError:
    return ExcludableError(code, f"skill '{name}' is refused: {why}", remedy)


def _check_size(name: str, entries: Sequence[TreeEntry]) -> None:
    remedy = "Leave the bulk out with `exclude`."
    if len(entries) > limits.FILES_PER_SKILL:
        raise _refusal(name, f"it has more than {limits.FILES_PER_SKILL:,} files", remedy, "limit")
    if sum(entry.size for entry in entries) > limits.BYTES_PER_SKILL:
        raise _refusal(name, f"it is larger than {limits.BYTES_PER_SKILL // limits.MIB} MiB", remedy, "limit")


def _check_paths(name: str, entries: Sequence[TreeEntry]) -> None:
    spellings: dict[str, tuple[str, bool]] = {}
    for entry in entries:
        parts = entry.path.split("/")
        if entry.kind in ("submodule", "special file"):
            raise _refusal(name, f"{entry.path} is a {entry.kind}")
        if not all(map(_is_safe, parts)):
            raise _refusal(name, f"{entry.path} is an unsafe path")
        if len(parts) > limits.PATH_DEPTH or len(entry.path.encode()) > limits.PATH_BYTES:
            most = f"{limits.PATH_DEPTH} levels or {limits.PATH_BYTES} bytes"
            raise _refusal(name, f"the path {entry.path[:60]}... has more than {most}", code="limit")
        for depth in range(1, len(parts) + 1):
            path, is_folder = "/".join(parts[:depth]), depth < len(parts)
            folded = unicodedata.normalize("NFC", path).casefold()
            earlier = spellings.get(folded)
            if earlier and (earlier != (path, True) or not is_folder):
                raise _refusal(name, f"{earlier[0]} and {path} differ only in case, and would collide")
            spellings[folded] = (path, is_folder)


def _is_safe(part: str) -> bool:
    if part in ("", ".", "..") or "\\" in part or part.lower().rstrip(". ") in (".git", "git~1"):
        return False
    # Spaces and joiners of any script are honest; control characters, direction overrides and
    # bytes that are not UTF-8 are not.
    if not part.isprintable() and any(
        unicodedata.category(c) in ("Cc", "Cs", "Cf", "Zl", "Zp") and (c != "\u200d" or part.startswith("."))
        for c in part
    ):
        return False
    return len(part.encode()) <= 255


def _follow(name: str, entry: TreeEntry, by_path: dict[str, TreeEntry], content: dict[str, bytes]) -> TreeEntry:
    """The file that an entry stands for: itself, or the file of this skill that it links to."""
    found: TreeEntry | None = entry
    for _ in range(_MAX_LINK_HOPS):
        if found is None:
            break
        if found.kind != "link":
            return found
        target = content[found.path].decode("utf-8", "replace")
        found = by_path.get(posixpath.normpath(posixpath.join(posixpath.dirname(found.path), target)))
    target = content[entry.path].decode("utf-8", "replace")[:200]
    raise _refusal(name, f"{entry.path} links to {target}, which is not a file of this skill")
