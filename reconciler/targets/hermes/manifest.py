"""`skills/.bundled_manifest`: `name:tag` lines, of which only those with our tag are ours."""

from collections.abc import Collection
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.storage.files import read_if_present, write_atomically

TAG = "reconciler-managed"


def parse_manifest(raw: bytes) -> dict[str, str]:
    """Each name with its tag, which is a hash for a stock skill. Another's line wins over ours."""
    entries = sorted(filter(None, map(_entry, raw.splitlines())), key=lambda entry: entry[1] != TAG)
    return dict(entries)


def edit_manifest(raw: bytes, add: Collection[str], remove: Collection[str]) -> bytes:
    """Every line that is not ours keeps its bytes and its place."""
    dropped = {(name, TAG) for name in remove}
    lines = [line for line in raw.splitlines(keepends=True) if _entry(line) not in dropped]
    new = sorted(set(add) - parse_manifest(raw).keys())
    if new and lines and not lines[-1].endswith((b"\n", b"\r")):
        lines.append(b"\n")
    return b"".join(lines) + "".join(f"{name}:{TAG}\n" for name in new).encode()


def read_manifest(home: Home) -> dict[str, str]:
    return parse_manifest(read_if_present(_file(home)) or b"")


def update_manifest(home: Home, add: Collection[str], remove: Collection[str]) -> None:
    before = read_if_present(_file(home)) or b""
    if (after := edit_manifest(before, add, remove)) != before:
        write_atomically(_file(home), after)


def _file(home: Home) -> Path:
    return home.skills / ".bundled_manifest"


def _entry(line: bytes) -> tuple[str, str] | None:
    name, _, tag = line.decode("utf-8-sig", "replace").partition(":")
    return (name.strip(), tag.strip()) if name.strip() else None
