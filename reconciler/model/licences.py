"""Telling a skill's licence, as far as a reader of a report needs it."""

import re

LICENCE_FILE = re.compile(r"(licen[cs]e|copying)([._-][\w.-]*)?", re.I)

_OPENING_BYTES = 2_000
# By words near the top of each text. The first that fits counts.
_KNOWN = {
    "Apache-2.0": r"apache license,? version 2\.0",
    "AGPL-3.0": r"gnu affero general public license version 3",
    "LGPL-3.0": r"gnu lesser general public license version 3",
    "GPL-3.0": r"gnu general public license version 3",
    "GPL-2.0": r"gnu general public license version 2",
    "MPL-2.0": r"mozilla public license,? version 2\.0",
    "MIT-0": r"mit no attribution",
    "MIT": r"permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "BSD": r"redistribution and use in source and binary forms",
    "CC0-1.0": r"cc0 1\.0 universal",
    "Unlicense": r"unencumbered software released into the public domain",
}


def licence_in(path: str, content: bytes) -> str:
    """A well-known licence's name, or else where to read it."""
    words = " ".join(content[:_OPENING_BYTES].decode(errors="replace").lower().split())
    return next((name for name, opening in _KNOWN.items() if re.search(opening, words)), f"see {path}")
