"""Which languages of a text the audit has no words for."""

import re

import pycld2

from reconciler.audit.prose.ideas import languages

_OPENING = 500  # bytes that are looked at even without a letter outside ASCII, which a few languages never have
_LONGEST = 100_000
_LEAST_BYTES, _LEAST_PERCENT = 40, 20  # less of a language is a name, or a wrong guess
_ALSO_COVERED = ("un", "ms")  # unknown, and Malay, which has the words of Indonesian
_LETTER_ABROAD = re.compile(rb"[\xc3-\xe1\xe3-\xed]")  # its first byte; signs and emoji begin otherwise
_REFUSED = re.compile("[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U00010000-\U0010ffff]")  # by CLD2


def uncovered_languages(prose: bytes) -> set[str]:
    """By their English names."""
    lines = [] if prose.isascii() else prose.splitlines()
    abroad = b"\n".join(line for line in lines if not line.isascii() and _LETTER_ABROAD.search(line))
    return _uncovered_in(prose[:_OPENING]) | _uncovered_in(abroad[:_LONGEST])


def _uncovered_in(sample: bytes) -> set[str]:
    if len(sample) < _LEAST_BYTES:
        return set()
    _, size, found = pycld2.detect(_REFUSED.sub(" ", sample.decode(errors="ignore")), isPlainText=True)
    return {
        name.replace("_", " ").title()
        for name, code, percent, _ in found
        if code.partition("-")[0] not in (*_ALSO_COVERED, *languages())
        and percent >= _LEAST_PERCENT
        and size * percent >= 100 * _LEAST_BYTES
    }
