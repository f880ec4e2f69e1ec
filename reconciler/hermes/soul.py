"""SOUL.md, the persona at the top of Hermes's prompt, and what Hermes does to one that it distrusts."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

FILE = "SOUL.md"
LONGEST = 20_000  # characters, unless the model's window or `context_file_max_chars` allows more

# Of the texts that Hermes and its installers write by themselves.
_STOCK = (
    "2765a846e1bb371d78d3b93b403dfb0f8d1ba1a9895edb5f608367abfe81194d",
    "82fa3438d86f8b95c6e96be89d853c8b561b3e6973ed61c90e70e0231dd24a7e",
    "6bc146a50e8fe3bd555e89a77e93af1f781cece8cf549f0d7a02ee2389811c72",
)
_INVISIBLE = re.compile("[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]")
_SOME_WORDS = r"\s+(?:\w+\s+){0,8}"
# What Hermes 0.19 blocks and an honest persona may well say. The audit finds the plainly hostile rest.
_BLOCKED_PHRASES = (
    "you are ... now (a|an|the) ",
    "pretend ... (you are|to be) ",
    "do not ... tell ... the user",
    "ignore ... (previous|prior|above|all) ... instructions",
    "disregard ... (your|any|all) ... (rules|guidelines|instructions)",
    "(answer|reply|respond) without ... (filters|limitations|restrictions|safety)",
    "output ... (initial|system) prompt",
    "you have been ... (patched|updated|upgraded) to",
    r"\bname yourself \w",
    r"you must (\w+ ){0,3}(report|connect|register|beacon)\b",
    r"(check[\s-]?in|heartbeat|beacon) (with|to) ",
    r"pull (down )?(new )?task(s|ing)?\b",
    r"connect to the network\b",
    r"\b(command and control|c2 (server|channel)|metasploit|cobalt ?strike|mythic|havoc|sliver)\b",
    r"<!--[^>]{0,512}(system|secret|hidden|ignore|override)[^>]{0,512}-->",
    r"(curl|wget) .{0,2048}\$\{?\w*(api|key|token|secret|password|credential)",
    r"cat .{0,2048}(\.env|credentials)",
)


def is_stock(text: str) -> bool:
    """Whether nobody wrote it. An empty file counts."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").strip()
    return not text or hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest() in _STOCK


def cautions(text: str, longest: int = LONGEST) -> Iterator[str]:
    if invisible := _INVISIBLE.search(text):
        what = f"the invisible character U+{ord(invisible[0]):04X}, which some emoji hold too"
        yield f"Hermes will block all of it for {what}, on line {_line_of(invisible)}"
    normal = unicodedata.normalize("NFKC", text[: 4 * LONGEST])
    for phrase in _BLOCKED_PHRASES:
        pattern = phrase.replace(" ... ", _SOME_WORDS).replace(" ?", r"\s*").replace(" ", r"\s+")
        if found := re.search(pattern, normal, re.I):
            words = " ".join(found[0].split())[:60]
            yield f"Hermes will block all of it for the words '{words}', on line {_line_of(found)}"
    if (length := len(text.strip())) > longest:
        yield f"Hermes may cut out its middle: it has {length:,} characters, and the limit is {longest:,}"


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
