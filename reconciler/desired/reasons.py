"""The reason for a revocation is the comment on its line. A key would make hosts on an earlier release refuse it."""

import re
from collections.abc import Mapping, Sequence

from reconciler.model.errors import Place
from reconciler.model.text import printable
from reconciler.storage.encodings import decode
from reconciler.storage.yaml_files import split_lines

_COMMENT = re.compile(r"\s#\s*(\S.*)")


def reasons_in(files: Mapping[str, bytes], entries: Sequence[str], places: Sequence[Place | None]) -> dict[str, str]:
    """By entry. `places` has the place of each."""
    reasons = {}
    lines = {file: split_lines(decode(files[file], file).text) for file in {place.file for place in places if place}}
    for entry, place in zip(entries, places, strict=True):
        if place and place.line and (comment := _COMMENT.search(_after(entry, lines[place.file][place.line - 1]))):
            reasons[entry] = comment[1].strip()
    return reasons


def _after(entry: str, line: str) -> str:
    """A name may hold a # too."""
    return line.partition(entry)[2] or line


def with_reason(raw: bytes, place: Place, reason: str) -> bytes:
    source = decode(raw, place.file)
    lines = split_lines(source.text)
    line = lines[(place.line or 1) - 1]
    text = line.rstrip("\r\n")
    lines[(place.line or 1) - 1] = f"{text}  # {printable(' '.join(reason.split()))}{line[len(text) :]}"
    return source.encode("".join(lines))
