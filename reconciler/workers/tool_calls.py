"""A turn's tool calls: as they are kept, and the violations that they show."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from reconciler.hermes.sessions import RecordedCall
from reconciler.workers.brief import Brief
from reconciler.workers.firewall import REFUSED, paths_in
from reconciler.workers.masking import MASK, is_secret_argument, is_secret_file, without_secrets
from reconciler.workers.scope import Scope, within, within_any
from reconciler.workers.task import ChangeKind, ToolUse, Violation

MOST_CALLS = 500  # that are kept of a turn; all are checked
_MOST_ARGUMENTS = 12
_LONGEST_VALUE = 400
_MASKED_CHARACTERS = 4_000  # well past the cut, so that no secret is cut before it is recognised
_IN_NO_NAME = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")
_WRITERS = ("write_file", "patch")
_CONTENTS = ("content", "old_string", "new_string", "patch")
_LISTS: dict[str, ChangeKind] = {"files_modified": "modified", "files_created": "created", "files_deleted": "deleted"}


def tool_use(call: RecordedCall, turn: int, brief: Brief) -> ToolUse:
    def kept(value: object) -> object:
        if value is None or isinstance(value, bool | int):
            return value
        text = brief.redacted(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        text = without_secrets(text[:_MASKED_CHARACTERS]).encode(errors="backslashreplace").decode()
        return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"

    given = list(call.arguments.items())[:_MOST_ARGUMENTS]
    arguments = {str(kept(name)): MASK if _is_secret(name, call) else kept(value) for name, value in given}
    return ToolUse(turn=turn, tool=str(kept(call.tool)), arguments=arguments, ok=call.ok)


def _is_secret(argument: str, call: RecordedCall) -> bool:
    if argument in _CONTENTS:
        return any(map(is_secret_file, _paths_given(call)))
    return is_secret_argument(argument)


def _paths_given(call: RecordedCall) -> list[str]:
    texts = {key: value for key, value in call.arguments.items() if isinstance(value, str)}
    return [path for path in paths_in(call.tool, texts) if not _IN_NO_NAME.search(path)]


def gist_of(use: ToolUse) -> str:
    """For the log."""
    subject = next((use.arguments[key] for key in ("command", "path", "goal", "name") if key in use.arguments), "")
    return f"{use.tool} {subject}".strip() + (" (failed)" if use.ok is False else "")


def stray_writes(calls: Iterable[RecordedCall], scope: Scope, unwatched: Sequence[str]) -> dict[str, Violation]:
    """What file tools wrote outside the roots, by its path in the workspace or else its whole path."""
    found = {}
    for call in calls:
        for path, change in _written_by(call).items():
            if scope.may_write(path):
                continue
            if scope.watched and within(path, scope.watched) and not within_any(path, unwatched):
                name = os.path.relpath(path, scope.watched)
                found[name] = Violation(name, change, "file", note=f"{call.tool} wrote it")
            elif os.path.isdir(os.path.dirname(path)):  # or else it is a path in a container of Hermes's
                note = f"{call.tool} wrote it outside the workspace, where nothing is kept to restore"
                found[path] = Violation(path, change, "file", note=note)
    return found


def unseen_calls(calls: Iterable[RecordedCall], seen: Sequence[str]) -> Iterator[Violation]:
    """Hermes lets a call through when it fails to run the hook."""
    unmatched = Counter(seen)
    for call in calls:
        if not call.started or str((call.result or {}).get("error")).startswith(REFUSED):
            continue
        unmatched[call.id] -= 1
        if unmatched[call.id] < 0:
            note = "the firewall never saw this call; look for `shell hook failed` in the gateway's log"
            yield Violation(f"{call.tool} call {call.id}", "created", "tool_call", note=note)


def _written_by(call: RecordedCall) -> dict[str, ChangeKind]:
    """Hermes names what it wrote with whole paths. Where it has cut a long result, the arguments must do."""
    if call.tool not in _WRITERS or not call.started:
        return {}
    result = call.result or {}
    named = {path: change for key, change in _LISTS.items() for path in _texts(result.get(key))}
    if not named and call.ok:
        named = dict.fromkeys(map(os.path.expanduser, _paths_given(call)), "modified")
    return {os.path.realpath(path): change for path, change in named.items() if _is_whole(path)}


def _texts(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def _is_whole(path: str) -> bool:
    return os.path.isabs(path) and not _IN_NO_NAME.search(path)
