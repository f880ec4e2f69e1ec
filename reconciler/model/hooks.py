"""What a hook is called, since agents give it no name."""

import hashlib
import posixpath

HOOK = "hook"


def hook_name(event: str, command: str) -> str:
    """Its event and its program. The arguments may hold a secret, so a hash stands for them."""
    program = next((word for word in command.split() if "=" not in word), "")
    digest = hashlib.sha256(command.encode(errors="backslashreplace")).hexdigest()[:6]
    return ":".join((event, posixpath.basename(program).strip("'\""), digest))
