"""Decides whether a worker's `approve_commands` allow a command that Hermes asks about."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

_HARMLESS_WORD = re.compile(r"[\w@%+=:,./-]+")
_PARENT_DIRECTORY = re.compile(r"(?<![\w.])\.\.(?![\w.])")
# Hermes masks anything that looks like a secret as `abcdef...wxyz`. The masked part could hide a second command.
_MASKED = re.compile(r"\.\.\..")


def is_approved(command: str, patterns: Iterable[str]) -> bool:
    """A pattern is compared word by word; a last `*` on its own stands for all further words.

    A wildcard never stands for shell syntax or `..`, so `rm -r build/*` grants neither
    `rm -r build/x; reboot` nor `rm -r build/../src` nor `rm -r build/x /home`.
    """
    return any(command.strip() == pattern.strip() or _matches(command, pattern) for pattern in patterns)


def _matches(command: str, pattern: str) -> bool:
    words, wanted = re.split(" +", command.strip()), pattern.split()
    if wanted[-1:] == ["*"]:
        wanted += ["*"] * (len(words) - len(wanted))
    return len(words) == len(wanted) and all(map(_word_matches, words, wanted))


def _word_matches(word: str, pattern: str) -> bool:
    harmless = _HARMLESS_WORD.fullmatch(word) and not (_PARENT_DIRECTORY.search(word) or _MASKED.search(word))
    return word == pattern or (bool(harmless) and fnmatchcase(word, pattern))
