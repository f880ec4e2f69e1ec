"""The task's side of the firewall: writes the rules that the hook reads."""

import json
from pathlib import Path

from reconciler.hermes.api import Gateway
from reconciler.hermes.home import Home
from reconciler.storage.files import read_if_present
from reconciler.storage.records import write_record
from reconciler.workers.firewall import VERSION, Fence, fence_path
from reconciler.workers.scope import Scope

CLOSED = Fence(Scope(), (), ())
_TOOLS = {
    "terminal": ("terminal", "process", "process_manage"),
    "file": ("read_file", "write_file", "patch", "search_files"),
    "web": ("web_search", "web_extract"),
    "delegation": (),  # the hook cannot tell which task a delegated session belongs to
}


def tools_of(toolsets: tuple[str, ...], gateway: Gateway) -> tuple[str, ...]:
    known = _TOOLS if set(toolsets) <= _TOOLS.keys() else {**gateway.toolsets(), **_TOOLS}
    return tuple(tool for toolset in toolsets for tool in known.get(toolset, ()))


def raise_fence(home: Home, session_id: str, fence: Fence) -> None:
    write_record(Path(fence_path(str(home.root), session_id)), VERSION, fence._asdict())


def lower_fence(home: Home, session_id: str) -> tuple[str, ...]:
    """Remove a session's fence, and return the calls that the hook refused while it was in place."""
    fence = Path(fence_path(str(home.root), session_id))
    refusals = _lines(fence.with_suffix(".refused"))
    fence.unlink(missing_ok=True)
    fence.with_suffix(".refused").unlink(missing_ok=True)
    return refusals


def seen_calls(home: Home, session_id: str) -> tuple[str, ...]:
    """The ids of the calls that the hook judged."""
    return _lines(_seen_file(home, session_id))


def forget_calls(home: Home, session_id: str) -> None:
    _seen_file(home, session_id).unlink(missing_ok=True)


def forget_directory(home: Home, session_id: str) -> None:
    """Remove the hook's note that the shell has changed its directory. The session must be over."""
    Path(fence_path(str(home.root), session_id)).with_suffix(".moved").unlink(missing_ok=True)


def _seen_file(home: Home, session_id: str) -> Path:
    return Path(fence_path(str(home.root), session_id)).with_suffix(".seen")


def _lines(file: Path) -> tuple[str, ...]:
    return tuple(json.loads(line) for line in (read_if_present(file) or b"").split(b"\n")[:-1])
