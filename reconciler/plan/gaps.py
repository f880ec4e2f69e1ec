"""Gaps: what a skill counts on and does not get when it is installed. None holds it back, and each is named."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from reconciler.model.findings import Audit
from reconciler.model.frontmatter import Frontmatter
from reconciler.model.licences import LICENCE_FILE, licence_in
from reconciler.model.text import some
from reconciler.model.tree import Tree

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_PLUGIN_VARIABLE = re.compile(rb"\$\{?(CLAUDE_PLUGIN_(?:ROOT|DATA))\b")
_UP = r"(?:\.\./){1,20}[\w-][\w./-]{0,300}"
_FROM_ITS_DIRECTORY = re.compile(rf"(?:\{{baseDir\}}|SKILL_DIR\}}?|\"\$0\"\))\"?/({_UP})")
_IN_THE_TEXT = re.compile(rf"(?<![\w./}})-])({_UP}(?:\.\w{{1,8}}\b|/(?![\w.-])))")
_IMPORTED = re.compile(rf"""(?:require\(|import\(|\bfrom |^import )["']({_UP})["']""", re.M)
_SCRIPTS = (".sh", ".bash", ".js", ".mjs", ".cjs", ".ts")
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_LICENCE_CHARACTERS = 60


def gaps_in(tree: Tree) -> Iterator[str]:
    """Those that its files alone show."""
    if pointers := [file.path for file in tree.files if file.data.startswith(_LFS_POINTER)]:
        yield f"it has only Git LFS pointers for {some(pointers, 3)}, and not their content"
    users = {file.path: found[1].decode() for file in tree.files if (found := _PLUGIN_VARIABLE.search(file.data))}
    for variable in sorted(set(users.values())):
        paths = [path for path, used in users.items() if used == variable]
        yield f"${{{variable}}}, in {some(paths, 3)}, is set only inside a Claude Code plugin"


def files_above(tree: Tree, frontmatter: Frontmatter, audit: Audit) -> tuple[str, ...]:
    """The audit knows the links of every page. SKILL.md and scripts name files in other ways too."""
    links = [
        found.message.removesuffix(" is outside the skill") for found in audit.lint if found.rule == "outside-link"
    ]
    paths = [link.partition("#")[0] for link in links]
    paths += _leaving("", frontmatter.body, _FROM_ITS_DIRECTORY, _IN_THE_TEXT)
    for file in tree.files:
        if file.path.endswith(_SCRIPTS) and b"../" in file.data:
            text = file.data.decode(errors="replace")
            paths += _leaving(posixpath.dirname(file.path), text, _FROM_ITS_DIRECTORY, _IMPORTED)
    return tuple(dict.fromkeys(paths))


def _leaving(start: str, text: str, *forms: re.Pattern[str]) -> list[str]:
    paths = [posixpath.normpath(posixpath.join(start, path)) for form in forms for path in form.findall(text)]
    return [path for path in paths if path.startswith("../")]


def required_variables(frontmatter: Frontmatter) -> tuple[str, ...]:
    """From the three keys in which Hermes looks for them."""
    data = frontmatter.data
    entries = [
        *_as_list(data.get("required_environment_variables")),
        *_as_list(_key_of(data.get("prerequisites"), "env_vars")),
        *_as_list(_key_of(data.get("setup"), "collect_secrets")),
    ]
    needed = [entry for entry in entries if not _key_of(entry, "optional")]
    names = (str(_key_of(entry, "name") or _key_of(entry, "env_var") or entry).strip() for entry in needed)
    return tuple(dict.fromkeys(filter(_VARIABLE.fullmatch, names)))


def own_licence(tree: Tree, frontmatter: Frontmatter) -> str | None:
    """A text that is recognised, else the frontmatter's word, else the file to read."""
    files = [licence_in(file.path, file.data) for file in tree.files if LICENCE_FILE.fullmatch(file.path)]
    known = [licence for licence in files if not licence.startswith("see ")]
    stated = frontmatter.data.get("license")
    said = [" ".join(stated.split())[:_LICENCE_CHARACTERS]] if isinstance(stated, str) and stated.strip() else []
    return next(iter([*known, *said, *files]), None)


def _as_list(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if isinstance(value, str | dict) else []


def _key_of(value: object, key: str) -> Any:
    return value.get(key) if isinstance(value, Mapping) else None
