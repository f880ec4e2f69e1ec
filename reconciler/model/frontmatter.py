"""A SKILL.md as Hermes reads it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.tree import SKILL_FILE, Tree

_CLOSING = re.compile(r"\n---[^\S\n]*\n")
_NO_BREAK_SPACE = re.compile(r"^ *(?:[\w.-]+:|-)?\xa0", re.M)
_TOOL = re.compile(r"(?:[^\s,(]|\([^()]*\))+")


class Frontmatter(NamedTuple):
    data: Mapping[str, Any]
    body: str  # the text after the frontmatter, with \n line ends
    header: str = ""  # the text up to and including the closing ---
    problem: str = ""  # why `data` is empty or approximate
    loadable: bool = True  # False when Hermes cannot read the file at all

    @property
    def name(self) -> str | None:
        name = self.data.get("name")
        return name if isinstance(name, str) and name else None

    @property
    def description(self) -> str:
        description = self.data.get("description")
        return " ".join(description.split()) if isinstance(description, str) else ""

    @property
    def hermes(self) -> Mapping[str, Any]:
        """`metadata.hermes`, or nothing when it is absent or not a mapping."""
        return _mapping(_mapping(self.data.get("metadata")).get("hermes"))

    @property
    def platforms(self) -> tuple[str, ...]:
        value = self.data.get("platforms") or []
        return tuple(str(item).lower().strip() for item in (value if isinstance(value, list) else [value]))

    @property
    def tags(self) -> tuple[str, ...]:
        metadata = _mapping(self.data.get("metadata"))
        value = self.hermes.get("tags") or self.data.get("tags") or metadata.get("tags") or []
        items = value if isinstance(value, list) else str(value).split(",")
        return tuple(tag for item in items if (tag := str(item).strip()))

    @property
    def allowed_tools(self) -> tuple[str, ...]:
        """From a list, or a string split at commas and spaces outside brackets."""
        value = self.data.get("allowed-tools") or self.data.get("allowed_tools") or []
        if isinstance(value, list):
            return tuple(tool for item in value if (tool := str(item).strip()))
        return tuple(_TOOL.findall(str(value)))


def frontmatter_of(tree: Tree) -> Frontmatter:
    file = tree.get(SKILL_FILE)
    if file is None:
        return Frontmatter({}, "", problem=f"there is no {SKILL_FILE}", loadable=False)
    return parse_frontmatter(file.data)


def parse_frontmatter(raw: bytes) -> Frontmatter:
    """Never raises: what is wrong with the file is in `problem`."""
    parts = _parts_of(raw)
    if parts.problem:
        return parts
    try:
        data, problem = _read_fields(parts.header[3 : parts.header.rindex("\n---")])
    except InputError as error:
        return parts._replace(problem=error.faults[0].message, loadable=False)
    return parts._replace(data=data, problem=problem)


def body_of(raw: bytes) -> str:
    """As `parse_frontmatter` gives it, without the cost of reading YAML."""
    return _parts_of(raw).body


def _parts_of(raw: bytes) -> Frontmatter:
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = ""
    if (raw and not text) or "\0" in text[:8]:
        encoding = "UTF-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" in raw[:8] else "not UTF-8"
        return Frontmatter({}, "", problem=f"it is {encoding}, and Hermes reads only UTF-8", loadable=False)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.startswith("---"):
        return Frontmatter({}, text, problem="it does not start with a --- line")
    closing = _CLOSING.search(text, 3)
    if closing is None:
        return Frontmatter({}, text, problem="its frontmatter has no closing --- line followed by a newline")
    header, body = text[: closing.end()], text[closing.end() :]
    if len(header) > limits.FRONTMATTER_BYTES:
        problem = f"its frontmatter is longer than {limits.FRONTMATTER_BYTES:,} characters"
        return Frontmatter({}, body, header, problem, loadable=False)
    return Frontmatter({}, body, header)


@lru_cache(maxsize=4)  # the audit and the profile read the same file in turn
def _read_fields(source: str) -> tuple[Mapping[str, Any], str]:
    import yaml

    from reconciler.model.yaml_nodes import Loader, parse_documents

    try:
        parse_documents(source, SKILL_FILE, limits.FRONTMATTER_NODES)
        data = yaml.load(source, Loader)
    except Exception as error:  # PyYAML's constructors let ValueError, KeyError and others through
        if isinstance(error, InputError) and error.code == "limit":
            raise
        # Hermes falls back to splitting each line at its first colon.
        pairs = (line.split(":", 1) for line in source.split("\n") if ":" in line)
        cause = getattr(error, "problem", None) or error
        if _NO_BREAK_SPACE.search(source):
            cause = "a no-break space stands for a plain one"
        return {k.strip(): v.strip() for k, v in pairs}, f"its frontmatter is not valid YAML ({cause})"
    if not isinstance(data, dict):
        return {}, "its frontmatter is not a mapping"
    metadata = _mapping(data.get("metadata"))
    keys = (*data, *metadata, *_mapping(metadata.get("hermes")))
    if any(_NO_BREAK_SPACE.match(str(key)) for key in keys):
        return data, "a no-break space stands for a plain one in its frontmatter"
    return data, ""


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
