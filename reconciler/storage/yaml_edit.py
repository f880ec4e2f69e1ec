"""Changing some keys of a person's YAML file and no other byte of it.

Lines are spliced where the layout allows. Otherwise ruamel.yaml rewrites the file, which keeps comments and
order but not spacing. Either way the result is parsed again and must mean exactly what was asked.
"""

import contextlib
import io
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import yaml

from reconciler.model.errors import InputError, Place
from reconciler.model.yaml_nodes import Node
from reconciler.storage.encodings import decode
from reconciler.storage.yaml_files import parse_yaml, split_lines

DELETE = object()
Changes = Mapping[tuple[str, ...], Any]
"""A new value, or DELETE, for each path of keys."""

_EMPTY_VALUE = re.compile(r"(:)[ \t]+(?:\{[ \t]*\}|~|null)(?=[ \t]+#|\s*$)")
_HASH = re.compile(r"(?:^[ \t]*|[ \t]+)#")


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class _NeedsRewriteError(Exception):
    pass


def edit_yaml(raw: bytes, changes: Changes, file: str, *, prune: bool = False) -> bytes:
    """A mapping that loses its last key stays as `{}`, and a deleted entry takes its comments along.

    With `prune`, for a file that is not ours, that mapping goes too and every comment stays.
    """
    source = decode(raw, file)
    root = parse_yaml(source.text, file)
    spelled = {path: v if v is DELETE else _spell(parse_yaml(_dump(v), file)) for path, v in changes.items()}
    expected = _apply(_spell(root), spelled, prune)
    for attempt in (_by_splicing, _by_rewriting):
        try:
            text = attempt(source.text, root, changes, prune)
            if (_spell(parse_yaml(text, file)) or {}) == expected:
                return source.encode(text)
        except (_NeedsRewriteError, InputError):
            continue
    keys = ", ".join(".".join(path) for path in changes)
    remedy = "Write that part without anchors, merges or repeated keys."
    raise InputError("cannot_edit", f"{keys} cannot be changed without changing other keys", remedy, Place(file))


def _spell(node: Node | None) -> Any:
    """What a node means, with each scalar as its text."""
    if node is None or node.is_null:
        return None
    if node.kind == "mapping":
        return {key: _spell(value) for key, (_, value) in node.entries.items()}
    if node.kind == "sequence":
        return [_spell(child) for child in node.children]
    return node.text.lower() if node.text.lower() in ("true", "false") else node.text


def _by_first_key(changes: Changes) -> dict[str, dict[tuple[str, ...], Any]]:
    groups: dict[str, dict[tuple[str, ...], Any]] = {}
    for path, value in changes.items():
        groups.setdefault(path[0], {})[path[1:]] = value
    return groups


def _apply(data: Any, changes: Changes, prune: bool) -> Any:
    data = {} if data is None else data
    if not isinstance(data, dict):
        raise InputError("cannot_edit", f"{data!r} stands where a mapping belongs", "Correct it by hand.")
    for key, inner in _by_first_key(changes).items():
        value = inner[()] if () in inner else _apply(data.get(key), inner, prune)
        if value is DELETE or (() not in inner and not value and (prune or key not in data)):
            data.pop(key, None)
        else:
            data[key] = value
    return data


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def choose_scalar_style(self) -> Any:
        # Only double quotes carry every kind of line break through unchanged.
        event: Any = self.event
        return super().choose_scalar_style() if event.value.isprintable() else '"'

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _dump(value: Any, indent: int = 0) -> str:
    text: str = yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000_000)
    return "".join(" " * indent + line if line.strip() else line for line in split_lines(text))


def _by_splicing(text: str, root: Node | None, changes: Changes, prune: bool) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = split_lines(text if not text or text.endswith(("\n", "\r")) else text + newline)
    if root is None:
        added = _apply(None, changes, prune)
        splices = [_Splice(len(lines), len(lines), _dump(added) if added else "")]
    else:
        splices = list(_splice_mapping(root, changes, lines, prune))
    # Last line first, so that the other numbers hold. At one line, inner entries end up above outer ones.
    for splice in sorted(splices, key=lambda splice: splice[:2])[::-1]:
        lines[splice.start : splice.end] = [splice.text.replace("\r\n", "\n").replace("\n", newline)]
    return "".join(lines)


def _splice_mapping(node: Node, changes: Changes, lines: list[str], prune: bool) -> Iterator[_Splice]:
    if node.kind != "mapping" or not node.plain:
        raise _NeedsRewriteError
    pairs = {key.text: (key, value) for key, value in node.pairs}
    for name, inner in _by_first_key(changes).items():
        if name in pairs:
            yield from _splice_entry(*pairs[name], inner, lines, prune)
    added = _apply(None, {path: value for path, value in changes.items() if path[0] not in pairs}, prune)
    if added:
        yield _Splice(node.last_line + 1, node.last_line + 1, _dump(added, node.children[0].column))


def _splice_entry(key: Node, value: Node, inner: Changes, lines: list[str], prune: bool) -> Iterator[_Splice]:
    head, end = lines[key.line], max(key.line, value.last_line) + 1
    if inner.get(()) is DELETE:
        yield _Splice(key.line, end, _comments_in(lines[key.line : end], key.column) if prune else "")
    elif () in inner:
        first, _, rest = _dump({key.text: inner[()]}, key.column).partition("\n")
        yield _Splice(key.line, end, f"{first}{_comment_on(head)}\n{rest}")
    elif value.is_null or (value.kind == "mapping" and not value.children):
        if added := _apply(None, inner, prune):
            yield _Splice(key.line, end, _EMPTY_VALUE.sub(r"\1", head, 1) + _dump(added, key.column + 2))
    else:
        yield from _splice_mapping(value, inner, lines, prune)
        if not _apply(_spell(value), inner, prune):
            comment = _comment_on(head)
            emptied = f"{head.rstrip().removesuffix(comment)} {{}}{comment}\n"
            yield _Splice(key.line, key.line + 1, _comments_in([head], key.column) if prune else emptied)


def _comment_on(line: str) -> str:
    """With the spaces before it. A # is inside quotes when what precedes it does not parse."""
    for sign in _HASH.finditer(line):
        with contextlib.suppress(InputError):
            parse_yaml(line[: sign.start()], "")
            return line[sign.start() :].rstrip()
    return ""


def _comments_in(lines: list[str], indent: int) -> str:
    return "".join(f"{' ' * indent}{comment.lstrip()}\n" for line in lines if (comment := _comment_on(line)))


def _by_rewriting(text: str, _root: Node | None, changes: Changes, prune: bool) -> str:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    editor = YAML()
    editor.preserve_quotes, editor.width = True, 1_000_000
    editor.indent(mapping=2, sequence=4, offset=2)
    output, changes = io.StringIO(), {path: _quoted(value) for path, value in changes.items()}
    try:
        editor.dump(_apply(editor.load(text.replace("\r\n", "\n")), changes, prune), output)
    except YAMLError as error:
        raise _NeedsRewriteError from error
    return output.getvalue().replace("\n", "\r\n" if "\r\n" in text else "\n")


def _quoted(value: Any) -> Any:
    """ruamel.yaml writes YAML 1.2, and would leave bare a `no` that Hermes's YAML 1.1 reads as false."""
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString

    if isinstance(value, dict):
        return {key: _quoted(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_quoted(item) for item in value]
    return DoubleQuotedScalarString(value) if isinstance(value, str) else value
