"""YAML as nodes that remember their place and their spelling, read within limits.

Built from the parser's events, not by PyYAML's composer, which recurses in C without a bound.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from reconciler.model import limits
from reconciler.model.errors import InputError, Place

Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass(slots=True)
class Node:
    kind: str  # scalar, sequence or mapping
    line: int  # from 0, as are the column and the last line
    column: int
    last_line: int
    text: str = ""
    plain: bool = False  # a scalar without quotes or a tag, or a collection without brackets
    children: list["Node"] = field(default_factory=list)  # a mapping's keys and values alternate
    weight: int = 1  # the number of nodes here once aliases are expanded
    height: int = 0

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def entries(self) -> dict[str, tuple["Node", "Node"]]:
        """A mapping's pairs by key, with `<<` merges followed."""
        merged: dict[str, tuple[Node, Node]] = {}
        own = {}
        for key, value in self.pairs:
            sources = value.children if value.kind == "sequence" else [value]
            if key.plain and key.text == "<<" and all(source.kind == "mapping" for source in sources):
                for source in sources:
                    merged = source.entries | merged
            else:
                own[key.text] = (key, value)
        return merged | own

    @property
    def is_null(self) -> bool:
        return self.kind == "scalar" and self.plain and self.text in ("", "~", "null", "Null", "NULL")

    def at(self, keys: Sequence[str]) -> "Node | None":
        node = self
        for key in keys:
            if node.kind != "mapping" or key not in node.entries:
                return None
            _, node = node.entries[key]
        return node

    def place(self, file: str) -> Place:
        return Place(file, self.line + 1, self.column + 1)


def parse_documents(text: str, file: str, max_nodes: int = limits.YAML_NODES) -> list[Node]:
    """The root node of each document. Raises `yaml.YAMLError`, or `InputError` past a limit."""
    stream = Node("sequence", 0, 0, 0)
    open_nodes: list[tuple[Node, str | None]] = [(stream, None)]
    anchors: dict[str, Node] = {}
    total = 0
    for event in _events(text, file):
        if isinstance(event, yaml.CollectionEndEvent):
            node, anchor = open_nodes.pop()
            if not node.plain:
                node.last_line = _last_line(event)
        elif isinstance(event, yaml.NodeEvent):
            node, anchor = _node_for(event, anchors, file), event.anchor
            total += node.weight
            _check_limits(total, max_nodes, len(open_nodes) + node.height, node, file)
            if isinstance(event, yaml.CollectionStartEvent):
                open_nodes.append((node, anchor))
                continue
        else:
            continue
        if anchor and not isinstance(event, yaml.AliasEvent):
            anchors[anchor] = node
        parent = open_nodes[-1][0]
        parent.children.append(node)
        parent.weight += node.weight
        parent.height = max(parent.height, node.height + 1)
        parent.last_line = max(parent.last_line, node.last_line)
    return stream.children


def _events(text: str, file: str) -> Iterator[Any]:
    try:
        yield from yaml.parse(text, Loader)
    except yaml.MarkedYAMLError as error:
        # libyaml looks ahead through brackets, so it can reach its own limit before it gives us the first of them.
        if error.problem_mark and "nesting depth" in str(error.problem):
            raise _too_deep(Place(file, error.problem_mark.line + 1)) from error
        raise


def _node_for(event: Any, anchors: dict[str, Node], file: str) -> Node:
    line, column = event.start_mark.line, event.start_mark.column
    if isinstance(event, yaml.ScalarEvent):
        plain = not event.style and event.tag is None
        return Node("scalar", line, column, max(line, _last_line(event)), event.value, plain)
    if isinstance(event, yaml.CollectionStartEvent):
        kind = "mapping" if isinstance(event, yaml.MappingStartEvent) else "sequence"
        return Node(kind, line, column, line, plain=not event.flow_style)
    target = anchors.get(event.anchor)
    if target is None:
        raise InputError(
            "yaml_syntax",
            f"'*{event.anchor}' is an alias, and no finished anchor of that name comes before it",
            "Put a value that starts with * in quotes. An anchor reaches only the rest of its own file.",
            Place(file, line + 1, column + 1),
        )
    plain = target.plain and target.kind == "scalar"
    return Node(target.kind, line, column, line, target.text, plain, target.children, target.weight, target.height)


def _last_line(event: Any) -> int:
    # A block scalar ends at the start of the line after it.
    return int(event.end_mark.line - (event.end_mark.column == 0))


def _check_limits(total: int, max_nodes: int, depth: int, node: Node, file: str) -> None:
    if total > max_nodes:
        message = f"the YAML holds more than {max_nodes:,} values once its aliases are expanded"
        raise InputError("limit", message, "Use fewer aliases, or split the file.", node.place(file))
    if depth > limits.YAML_DEPTH:
        raise _too_deep(node.place(file))


def _too_deep(place: Place) -> InputError:
    return InputError("limit", f"the YAML is nested more than {limits.YAML_DEPTH} levels deep", "Flatten it.", place)
