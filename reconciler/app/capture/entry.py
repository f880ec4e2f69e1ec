"""Turning a skill's entry into that of a local skill, key by key, so that the comments in it stay."""

from collections.abc import Mapping
from typing import Any

from reconciler.desired.edit import edited_files
from reconciler.desired.state import State
from reconciler.storage.encodings import decode
from reconciler.storage.yaml_edit import DELETE, edit_yaml
from reconciler.storage.yaml_files import parse_yaml, split_lines

# The captured files are what `exclude` left, and it must not drop one that the edit adds.
_OF_AN_INDEX = ("index", "path", "ref", "exclude")


def with_entry(state: State, name: str, fields: Mapping[str, Any], digest: str) -> dict[str, bytes]:
    """The files that change once `name` has `fields`, and no approval but one of `digest`."""
    if name in state.desired.skills:
        files = _rewritten(state, name, fields)
    else:
        files = edited_files(state, {("skills", name): dict(fields)})
    approval = state.desired.approvals.get(name)
    if approval and approval.digest != digest:
        files |= edited_files(state._replace(files={**state.files, **files}), {("approvals", name): DELETE})
    return {file: content for file, content in files.items() if content != state.files.get(file)}


def _rewritten(state: State, name: str, fields: Mapping[str, Any]) -> dict[str, bytes]:
    entry, file = state.desired.data["skills"][name], state.desired.places[f"skills/{name}"].file
    changes = {key: value for key, value in fields.items() if key not in entry}
    raw = state.files[file]
    if "index" in entry:
        changes |= {key: DELETE for key in _OF_AN_INDEX if key in entry}
        raw = _index_as_local(raw, name, file)
    if not changes:
        return {}
    return {file: edit_yaml(raw, {("skills", name, key): value for key, value in changes.items()}, file)}


def _index_as_local(raw: bytes, name: str, file: str) -> bytes:
    """Rename the key, so that `local` takes its place and the comment on its line."""
    source = decode(raw, file)
    node = parse_yaml(source.text, file)
    for key in ("skills", name):
        node = node.entries[key][1] if node and node.plain else None
    key_node = next((key for key, _ in node.pairs if key.text == "index"), None) if node else None
    if node is None or key_node is None or not node.plain or node.line != node.children[0].line:
        return raw  # in brackets, or shared through an anchor
    lines = split_lines(source.text)
    lines[key_node.line] = lines[key_node.line].replace("index", "local", 1)
    return source.encode("".join(lines))
