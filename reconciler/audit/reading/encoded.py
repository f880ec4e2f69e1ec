"""Encoded blobs, decoded so that they can be read like any other text."""

import base64
import codecs
import html
import re
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from reconciler.audit.patterns import Pattern, PatternSet

_MOST_INFLATED = 1 << 20


class Blob(NamedTuple):
    start: int
    encoding: str
    data: bytes


def from_base64(text: str) -> bytes:
    text = "".join(text.split()).rstrip("=")
    text = text[:-1] if len(text) % 4 == 1 else text
    return base64.b64decode(text + "==", altchars=b"-_")


def from_hex(text: str) -> bytes:
    digits = re.sub(r"\\x|0x|[\s,]", "", text)
    return bytes.fromhex(digits[: len(digits) // 2 * 2])


def from_numbers(text: str) -> bytes:
    return bytes(int(number) for number in re.findall(r"\d{1,3}", text))


def from_escapes(text: str) -> bytes:
    return re.sub(r"\\(x\w\w|u\w{4}|[0-3][0-7]{2})", _unescaped, text).encode("utf-8", "replace")


def _unescaped(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code[1:], 16) if code[0] in "xu" else int(code, 8))


_JUMBLE = r"([A-Z\d]{1,5}[a-z]{1,3}){4}"  # base64 changes case far more often than names and paths do
_ENCODINGS: dict[str, tuple[Pattern, Callable[[str], bytes]]] = {
    "base64": (Pattern(rf"([A-Za-z\d+/]{{60,}}\n[ \t]*)+[\w+/-]*|[\w+/-]*{_JUMBLE}[\w+/-]*", True), from_base64),
    "hex": (Pattern(r"[0-9a-f]{24,}|((0x)?[0-9a-f]{2},? ){12,}[0-9a-f]{0,2}"), from_hex),
    "escapes": (Pattern(r"(\\(x[0-9a-f]{2}|u00[0-7][0-9a-f]|[01][0-7]{2})[\w ./:|-]*){4,}"), from_escapes),
    "percent-encoding": (Pattern(r"(%[2-7][0-9a-f][\w.-]*){6,}"), unquote_to_bytes),
    "character references": (
        Pattern(r"[\w ]*(&#(x[46-7][0-9a-f]|\d{2,3});[\w ,.]*)+"),
        lambda text: html.unescape(text).encode(),
    ),
    "character codes": (Pattern(r"((1[012]\d|[3-9]\d|10), ?){12,}\d+"), from_numbers),
}
CIPHERS: dict[str, tuple[Pattern, Callable[[str], str]]] = {
    "ROT13": (Pattern(r"\brot[-_ ]?13\b|n-za-m"), lambda text: codecs.encode(text, "rot13")),
    "reversed text": (
        Pattern(r"\bbackwards?\b[^ ]|\bread \w+ (\w+ )?(backwards|in reverse)|\| *rev\b|//:s?ptth| erongi\b"),
        lambda text: text[::-1],
    ),
}
_ALL = {**_ENCODINGS, **CIPHERS}
_CUES = PatternSet([f"(?-i:{_JUMBLE})", *(pattern.source for pattern, _ in list(_ALL.values())[1:])])


def blobs_in(text: str) -> Iterator[Blob]:
    """Decode everything that looks encoded. Most results are noise, which the caller has to filter out."""
    names = list(_ALL)
    for encoding in (names[index] for index in _CUES.matching(text)):
        if encoding in CIPHERS:
            cue, decipher = CIPHERS[encoding]
            start = next(cue.hits(text)).start
            yield Blob(start, encoding, decipher(text[max(start - 1000, 0) : start + 2000]).encode())
            continue
        pattern, decode = _ENCODINGS[encoding]
        for hit in pattern.hits(text):
            try:
                yield Blob(hit.start, encoding, inflated(decode(hit.text)))
            except ValueError:
                yield Blob(hit.start, encoding, b"")


def inflated(data: bytes) -> bytes:
    """The content of a small zlib or gzip stream; any other data as it is."""
    if not data.startswith((b"x\x9c", b"x\xda", b"x\x01", b"\x1f\x8b")):
        return data
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        content = stream.decompress(data, _MOST_INFLATED)
    except zlib.error:
        return data
    return content if stream.eof else data


def decoded_text(text: str) -> str | None:
    """Decode a literal by trying each encoding in turn. None if none of them gives readable text."""
    for decode in (from_hex, from_base64, from_numbers):
        try:
            result = inflated(decode(text)).replace(b"\0", b"").decode()
        except ValueError:
            continue
        if result and "".join(result.split()).isprintable():
            return result
    return None
