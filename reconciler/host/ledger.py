"""What was vetted, injected, run and removed on this host: one line of JSON each, oldest first."""

import json
import os
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.audit.known.secrets import masked
from reconciler.model.errors import ReconcilerError
from reconciler.storage.codec import decoded, encoded
from reconciler.storage.files import read_if_present, write_atomically
from reconciler.storage.locks import locked
from reconciler.storage.records import MALFORMED, encode_record
from reconciler.storage.store import Store

FILE = "ledger.jsonl"
MOST_BYTES = 4 * 1024 * 1024

LedgerAction = Literal["vet", "inject", "run", "remove"]

_VERSION = 1  # each line has its own, so that two releases can share the file
_PRIVATE = 0o600
_LOCK_SECONDS = 5
_MOST_CHARACTERS = 1_000
_MASKED_CHARACTERS = 10_000  # well past the cut, so that no secret is cut before it is recognised
_PRIVATE_KEY = re.compile(r"(-----BEGIN [A-Z ]*PRIVATE KEY-----).*?(?=-----END |\Z)", re.S)


class LedgerEntry(NamedTuple):
    action: LedgerAction
    name: str
    digest: str | None  # None when nothing was fetched
    task: str | None = None
    outcome: str = ""
    detail: str = ""


class DatedEntry(NamedTuple):
    time: datetime
    entry: LedgerEntry


class UnreadableLine(NamedTuple):
    number: int
    reason: str


LedgerLine = DatedEntry | UnreadableLine


def ledger_file(store: Store) -> Path:
    return store.root / FILE


def append_to_ledger(store: Store, entry: LedgerEntry) -> str:
    """A warning, or "" when the entry was recorded. A ledger that cannot be written stops nothing."""
    path = ledger_file(store)
    fit = entry._replace(
        name=entry.name[:_MOST_CHARACTERS],
        task=_fit_to_keep(entry.task) if entry.task else None,
        outcome=_fit_to_keep(entry.outcome),
        detail=_fit_to_keep(entry.detail),
    )
    try:
        # Not the store's lock: a long apply must not delay a run.
        with locked(store.root / "ledger.lock", "the ledger", _LOCK_SECONDS):
            time = datetime.now(UTC).isoformat(timespec="seconds")
            _append(path, encode_record(_VERSION, {**encoded(fit), "time": time}))
    except ReconcilerError as error:
        return f"this was not recorded in the ledger: {error.faults[0].message}"
    except OSError as error:
        return f"this was not recorded in the ledger: {error.strerror}. Check that {path} can be written."
    return ""


def begin_ledger(store: Store) -> None:
    """An empty ledger dates the time from which uses are known."""
    os.close(os.open(ledger_file(store), os.O_RDONLY | os.O_CREAT, _PRIVATE))


def read_ledger(store: Store) -> list[LedgerLine]:
    lines = (read_if_present(ledger_file(store)) or b"").split(b"\n")
    return [_parse(line, number) for number, line in enumerate(lines, start=1) if line]


def _fit_to_keep(text: str) -> str:
    text = masked(_PRIVATE_KEY.sub(r"\1****", text[:_MASKED_CHARACTERS]))
    return text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + "…"


def _append(path: Path, line: bytes) -> None:
    with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, _PRIVATE)) as file:
        size = os.fstat(file.fileno()).st_size
        if size and os.pread(file.fileno(), 1, size - 1) != b"\n":
            line = b"\n" + line  # the last writer was killed in mid-line
        if size + len(line) <= MOST_BYTES:
            file.write(line)
            return
    lines = [each + b"\n" for each in (path.read_bytes() + line).split(b"\n") if each]
    write_atomically(path, b"".join(_trimmed(lines)), mode=_PRIVATE)


def _trimmed(lines: Sequence[bytes]) -> list[bytes]:
    """The newest lines, in half the room. In a further quarter, older ones that are a skill's last of their kind.

    So a skill with no line left was last used before the first line, which `gc` relies on.
    """
    kept: list[bytes] = []
    kinds: set[object] = set()
    size = 0
    for line in reversed(lines):
        if len(line) > MOST_BYTES // 4:
            continue  # we wrote no such line
        kind = _kind_of(_parse(line, 0))
        if size > MOST_BYTES // 2 and kind in kinds:
            continue
        size += len(line)
        if size > MOST_BYTES * 3 // 4:
            break
        kinds.add(kind)
        kept.append(line)
    return kept[::-1]


def _kind_of(line: LedgerLine) -> object:
    if isinstance(line, UnreadableLine):
        return None
    return line.entry.name, line.entry.action, line.entry.task is None


def _parse(line: bytes, number: int) -> LedgerLine:
    try:
        data = json.loads(line)
        if data["version"] > _VERSION:
            return UnreadableLine(number, f"it has format version {data['version']}, from a newer hermes-reconciler")
        time = datetime.fromisoformat(data["time"]).astimezone(UTC)
        return DatedEntry(time, decoded(LedgerEntry, data))
    except (*MALFORMED, OverflowError):
        return UnreadableLine(number, "it is damaged")
