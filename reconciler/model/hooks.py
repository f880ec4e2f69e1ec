"""What a hook is called, since agents give it no name."""

import hashlib
import posixpath
from collections.abc import Iterator
from typing import Any

HOOK = "hook"


def hook_name(event: str, command: str) -> str:
    """Its event and its program. The arguments may hold a secret, so a hash stands for them."""
    program = next((word for word in command.split() if "=" not in word), "")
    digest = hashlib.sha256(command.encode(errors="backslashreplace")).hexdigest()[:6]
    return ":".join((event, posixpath.basename(program).strip("'\""), digest))


def named_hooks(event: object, entries: Any) -> Iterator[tuple[str, Any]]:
    """The entries of one event in Hermes's config.yaml. One that Hermes would pass over has no name."""
    for entry in entries if isinstance(entries, list) else ():
        command = entry.get("command") if isinstance(entry, dict) else None
        yield hook_name(str(event), command) if isinstance(command, str) else "", entry
