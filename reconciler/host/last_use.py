"""The latest time at which a skill can have been used. Every doubt makes it later, since `gc` goes by it."""

import time
from collections.abc import Collection
from pathlib import Path

from reconciler.host.ledger import DatedEntry, ledger_file, read_ledger
from reconciler.host.vault import Vault
from reconciler.storage.store import Store


def last_uses(store: Store, skills: Collection[tuple[str, str]]) -> dict[str, float]:
    """Seconds since the epoch, by name. Each of `skills` is a name and a digest."""
    if not skills:
        return {}
    recorded: dict[str, float] = {}
    following = _modified(ledger_file(store)) or time.time()
    unreadable = 0.0
    for line in reversed(read_ledger(store)):
        if isinstance(line, DatedEntry):
            following = line.time.timestamp()
            recorded[line.entry.name] = max(following, recorded.get(line.entry.name, 0))
        else:
            unreadable = max(unreadable, following)  # it may be a use of any skill, up to the time of the next line
    beginning = following  # a use that has no line was before the first one
    uses: dict[str, float] = {}
    for name, digest in skills:
        vaulted = _modified(Vault(store).path(digest))  # in case the ledger could not be written then
        uses[name] = max(recorded.get(name, beginning), unreadable, vaulted, uses.get(name, 0))
    return uses


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:
        return 0
