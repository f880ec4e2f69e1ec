"""Writing `reconcile.lock`, and telling whether it still answers the desired state."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reconciler.model.errors import Fault
from reconciler.model.lock import LOCK_FILE, Lock, Pin
from reconciler.model.spec import Desired, Skill

_HEADER = "# Written by `reconcile lock`, `add`, `remove` and `update`. Do not edit.\nversion: 1\n"
_PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z/][\w./@:+-]*(?<!:)", re.ASCII)


def render_lock(lock: Lock) -> bytes:
    """Sorted, without clocks, and one block for each skill, so that two pull requests merge."""
    blocks = [
        f"\n  {_scalar(name)}:\n"
        + "".join(f"    {k}: {_scalar(v)}\n" for k, v in lock[name].to_data().items() if v != "")
        for name in sorted(lock)
    ]
    return (_HEADER + ("skills:\n" if blocks else "skills: {}\n") + "".join(blocks)).encode()


def _scalar(value: Any) -> str:
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    # JSON is YAML, but for the characters that YAML wants escaped.
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in text)


def staleness(skill: Skill, pin: Pin | None, desired: Desired) -> str:
    """Why `pin` does not answer an indexed skill's declaration, or nothing when it does."""
    if pin is None:
        return "it is not pinned"
    url, ref = desired.source_of(skill)
    index = desired.index_of(skill)
    for key, declared, pinned in (("url", url, pin.url), ("type", index.type, pin.type), ("ref", ref, pin.ref)):
        if declared != pinned:
            return f"its {key} is not the pinned one"
    if set(skill.exclude) != set(pin.exclude):
        return "its exclude is not the pinned one"
    root = index.path
    inside = root in ("", ".") or f"{pin.path}/".startswith(f"{root}/")
    return "" if (pin.path == skill.path if skill.path else inside) else "its path is not the pinned one"


def stale_faults(desired: Desired, lock: Lock) -> Iterator[Fault]:
    remedy = "Run `reconcile lock` and commit the result."
    indexed = {name: skill for name, skill in desired.skills.items() if skill.index_name}
    for name, skill in indexed.items():
        if why := staleness(skill, lock.get(name), desired):
            message = f"{LOCK_FILE} is stale for '{name}': {why}"
            yield Fault("stale_lock", message, remedy, desired.places.get(f"skills/{name}"))
    for name in sorted(lock.keys() - indexed.keys()):
        yield Fault("stale_lock", f"{LOCK_FILE} is stale: it pins '{name}', which no index supplies", remedy)
