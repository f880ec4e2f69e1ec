"""The `pre_tool_call` hook: `python -m reconciler.workers.firewall HOME`, with Hermes's JSON as input.

Hermes allows a call when its hook fails, so any error or timeout here is turned into a refusal. The hook runs
before each tool call of every conversation, so it imports as little as possible.
"""

import json
import os
import re
import signal
import sys
from hashlib import sha256
from typing import Any, NamedTuple

from reconciler.workers.scope import Scope

VERSION = 1
PATIENCE_SECONDS = 45
REFUSED = "Refused by the scope firewall"
_PATCH_HEADER = r"\*\*\*\s*(Update|Add|Delete|Move)\s+File:\s*(.+)"
_CHANGES_DIRECTORY = r"\b(?:cd|pushd|popd|source|eval)\b|(?:^|[;&|{(\n])\s*\.\s"


class Fence(NamedTuple):
    """The rules for one session while a turn of a task runs in it."""

    scope: Scope
    tools: tuple[str, ...]
    skills: tuple[str, ...]


def fence_path(home: str, session_id: str) -> str:
    name = sha256(session_id.encode("utf-8", "surrogatepass")).hexdigest()
    return os.path.join(home, "reconciler", "firewall", name)


def objection(fence: Fence, tool: str, arguments: dict[str, Any], directory: str | None) -> str | None:
    """Why the call is refused, or None. `directory` is what relative paths are resolved against, if it is known."""
    if tool == "delegate_task":
        return "delegate_task is refused: its children could not be held to this task's scope"
    if tool == "skill_view" and fence.tools and arguments.get("name") in fence.skills:
        return None
    if tool not in fence.tools:
        return f"{tool} is not among this turn's tools ({', '.join(fence.tools) or 'none'})"
    scope = fence.scope
    allows, kind, roots = scope.may_read, "read", scope.read_roots
    if tool in ("write_file", "patch"):
        allows, kind, roots = scope.may_write, "write", scope.write_roots
    elif tool == "search_files" and arguments.get("target") in ("files", "find"):
        allows = scope.may_list
    for path in paths_in(tool, arguments):
        if path.startswith("~") or not (directory or os.path.isabs(path)):
            return f"{tool} needs an absolute path here, not {path}"
        real = os.path.realpath(os.path.join(directory or "/", path))
        if not allows(real):
            return f"{tool}: {real} is outside this task's {kind} roots ({', '.join(roots) or 'none'})"
    return None


def paths_in(tool: str, arguments: dict[str, Any]) -> list[str]:
    if tool == "search_files":
        return [arguments.get("path") or "."]
    if tool not in ("read_file", "write_file", "patch"):
        return []
    paths = [arguments["path"]] if arguments.get("path") else []
    for verb, named in re.findall(_PATCH_HEADER, arguments.get("patch") or ""):
        paths += [path.strip() for path in (named.split("->", 1) if verb == "Move" else [named])]
    return paths


def _read_fence(path: str) -> Fence | None:
    try:
        with open(path, "rb") as file:
            data = json.load(file)
    except FileNotFoundError:
        return None
    if data["version"] > VERSION:
        raise ValueError(f"the rules have format version {data['version']}; upgrade hermes-reconciler")
    scope = Scope._make(tuple(field) if isinstance(field, list) else field for field in data["scope"])
    return Fence(scope, tuple(data["tools"]), tuple(data["skills"]))


def _starting_directory(path: str, call: dict[str, Any]) -> str | None:
    """The directory against which Hermes resolves relative paths, or None once the session may have changed it.

    That is the working directory of the session's shell, which Hermes does not pass to a hook.
    """
    arguments = call["tool_input"] or {}
    if call["tool_name"] == "terminal" and (
        arguments.get("workdir") or re.search(_CHANGES_DIRECTORY, arguments.get("command") or "")
    ):
        open(f"{path}.moved", "w").close()
    if os.path.exists(f"{path}.moved"):
        return None
    configured = os.environ.get("TERMINAL_CWD", "")
    return configured if os.path.isabs(configured) else call.get("cwd")


def _decide(home: str, call: dict[str, Any]) -> str | None:
    # Also try Hermes's task id. It stays the same when compression renames the session, and it is the only id that
    # `execute_code` passes on.
    for session_id in (call["session_id"], (call.get("extra") or {}).get("task_id")):
        path = fence_path(home, session_id or "")
        if fence := _read_fence(path):
            directory = _starting_directory(path, call)
            reason = objection(fence, call["tool_name"], call["tool_input"] or {}, directory)
            if call_id := (call.get("extra") or {}).get("tool_call_id"):
                with open(f"{path}.seen", "a") as seen:
                    seen.write(json.dumps(call_id) + "\n")
            if reason:
                with open(f"{path}.refused", "a") as refusals:
                    refusals.write(json.dumps(reason) + "\n")
            return reason
    return None


def _out_of_time(*_: object) -> None:
    raise TimeoutError("no decision in time")


def main() -> None:
    try:
        signal.signal(signal.SIGALRM, _out_of_time)
        signal.alarm(PATIENCE_SECONDS)
        reason = _decide(sys.argv[1], json.load(sys.stdin.buffer))
        signal.alarm(0)
    except BaseException as error:
        reason = f"the call could not be checked ({error!r})"
    if reason:
        print(json.dumps({"action": "block", "message": f"{REFUSED}: {reason}"}))


if __name__ == "__main__":
    main()
