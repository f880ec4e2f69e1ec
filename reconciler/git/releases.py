"""Tag patterns, and the order of the tags that match one."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

_PRERELEASE = re.compile(r"(?<=\d)(?:-(?=[A-Za-z])|\.?(?=alpha|beta|rc|pre|dev))")

_Version = list[tuple[str, int]]


def is_pattern(ref: str | None) -> bool:
    """Git allows none of these characters in a ref's name."""
    return not set(ref or "").isdisjoint("*?[")


def newest_first(tags: Iterable[str], pattern: str) -> list[str]:
    matching = (tag for tag in tags if fnmatchcase(tag, pattern.removeprefix("refs/tags/")))
    return sorted(matching, key=version_order, reverse=True)


def version_order(tag: str) -> tuple[_Version, bool, _Version, str]:
    """v1.9, v1.10-rc1, v1.10. A tag's date is not used, since whoever makes the tag chooses it."""
    release, *prerelease = _PRERELEASE.split(tag, maxsplit=1)
    return _numbered(release), not prerelease, _numbered("".join(prerelease)), tag


def _numbered(text: str) -> _Version:
    return [(word, int(number or -1)) for word, number in re.findall(r"(?=.)([^0-9]*)([0-9]{0,30})", text)]
