"""The skills in one commit of an index, found by their frontmatter names."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from reconciler.model import limits
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.frontmatter import Frontmatter, parse_frontmatter
from reconciler.model.names import ambiguous_within
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.model.urls import source_key
from reconciler.sources.mirror import Mirror
from reconciler.sources.objects import Item


class Found(NamedTuple):
    """A folder with a SKILL.md."""

    name: str  # from the frontmatter, else the folder's
    path: str  # from the repository root
    oid: str  # of the folder, so equal for identical copies
    frontmatter: Frontmatter  # without its body


def find_skills(mirror: Mirror, commit: str, path: str = "") -> Mapping[str, Sequence[Found]]:
    """Every copy of each name under `path`, shallowest first. An unreadable skill is listed too."""
    top = mirror.objects.find(commit, path)
    if top is None or top.kind != "folder":
        raise InputError("not_found", f"{mirror.url} has no folder '{path}'", "Correct `path`.")
    folders = [
        posixpath.normpath(posixpath.join(path, posixpath.dirname(inner)))
        for inner, item in mirror.objects.walk(top.oid)
        if posixpath.basename(inner) == SKILL_FILE and item.kind != "submodule"
    ]
    by_name: dict[str, list[Found]] = {}
    for folder in sorted(folders, key=lambda folder: (folder != ".", folder.count("/"), folder)):
        if found := _describe(mirror, commit, folder):
            by_name.setdefault(found.name, []).append(found)
    return by_name


def choose(
    mirror: Mirror, name: str, skills: Mapping[str, Sequence[Found]], exclude: Sequence[str] = ()
) -> tuple[Found, Tree]:
    """The one skill called `name`. Identical copies count once; differing ones are an error."""
    if name not in skills:
        raise _not_found(mirror, name, skills)
    # A copy inside another is part of that one, where `exclude` can drop it.
    copies = [c for c in skills[name] if not any(_is_inside(c.path, other.path) for other in skills[name])]
    distinct = list({copy.oid: copy for copy in reversed(copies)}.values())
    trees = {copy.oid: mirror.objects.tree(name, copy.oid, exclude) for copy in distinct}
    if len({tree.digest for tree in trees.values()}) > 1:
        message = f"{mirror.url} has differing skills called '{name}': {', '.join(c.path for c in copies)}"
        raise InputError("ambiguous", message, f"Choose one with `path`, or --path {copies[0].path}")
    tree = trees[copies[0].oid]
    if clashes := ambiguous_within(name, tree):
        drop = posixpath.dirname(clashes[0]) if clashes[0].endswith(f"/{SKILL_FILE}") else ""
        pattern = f"{drop}/**" if drop else f"/{clashes[0]}"
        message = f"skill '{name}' holds {clashes[0]}, which makes a name ambiguous to Hermes"
        raise InputError("ambiguous", message, f"Leave it out with `exclude`, or --exclude '{pattern}'")
    return copies[0], tree


def _describe(mirror: Mirror, commit: str, path: str) -> Found | None:
    objects = mirror.objects
    folder, file = objects.find(commit, path), objects.find(commit, f"{path}/{SKILL_FILE}")
    if file and file.kind == "link" and objects.sizes([file.oid])[0] <= limits.PATH_BYTES:
        target = objects.read([file.oid])[0].decode("utf-8", "replace")
        file = objects.find(commit, posixpath.normpath(posixpath.join(path, target))) or file
    if folder is None or file is None:
        return None
    frontmatter = parse_frontmatter(_content(mirror, file))._replace(body="", header="")
    fallback = source_key(mirror.url)[-1] if path == "." else posixpath.basename(path)
    return Found(frontmatter.name or fallback, path, folder.oid, frontmatter)


def _content(mirror: Mirror, file: Item) -> bytes:
    readable = file.kind in ("file", "executable") and mirror.objects.sizes([file.oid])[0] <= limits.BYTES_PER_SKILL
    return mirror.objects.read([file.oid])[0] if readable else b""


def _is_inside(path: str, folder: str) -> bool:
    return path != folder and (folder == "." or path.startswith(f"{folder}/"))


def _not_found(mirror: Mirror, name: str, skills: Mapping[str, Sequence[Found]]) -> InputError:
    remedy = did_you_mean(name, skills, "Check the name, the ref and `path`.")
    for other, copies in skills.items():
        if any(posixpath.basename(copy.path) == name for copy in copies):
            remedy = f"A skill goes by its frontmatter name. Did you mean '{other}'?"
    return InputError("not_found", f"{mirror.url} has no skill called '{name}'", remedy)
