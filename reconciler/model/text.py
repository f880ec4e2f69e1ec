"""Making other people's text safe to show."""

import json
from collections.abc import Sequence


def printable(text: str) -> str:
    """One line in which control, format and direction characters are spelled out, not obeyed."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else "    " if c == "\t" else ascii(c)[1:-1] for c in text)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def some(items: Sequence[str], most: int = 5) -> str:
    """A list for a sentence, cut short with a count of the rest."""
    shown = ", ".join(items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def listed(items: Sequence[str]) -> str:
    """All of them, as a sentence has them: a, b and c."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def inert(text: str) -> str:
    """One line that a CI log only shows. A runner obeys a leading `::`, and `##[` anywhere."""
    text = printable(text).replace("##[", "##\\x5b")
    return text.replace("::", ":\\x3a", 1) if text.lstrip().startswith("::") else text


def readable_json(data: object) -> str:
    """One spelling for each value, in which every script can be read and nothing is invisible."""
    text = json.dumps(data, indent=2, sort_keys=True, ensure_ascii=False)
    return "".join(c if c.isprintable() or c == "\n" else json.dumps(c)[1:-1].replace("\x7f", "\\u007f") for c in text)
