"""Archives, Office files and PDFs, unpacked in memory and within limits."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from reconciler.audit.ledger import Ledger, LimitError
from reconciler.audit.patterns import Pattern

MEMBERS = 5_000
_COMPRESSED = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ\0": "lzma"}
_OFFICE_TEXT = re.compile(r"(word|ppt|xl)/.*\.xml|content\.xml")
_PDF_STREAM = Pattern(r"(?s)stream\r?\n.*?endstream", case_sensitive=True)
_PDF_STRING = Pattern(r"\((\\.|[^\\()])*\)|\bET\b|\bT[dD*]", case_sensitive=True)


class UnreadableError(Exception):
    """The message says what the file is, as in "an encrypted archive"."""


class ArchiveMember(NamedTuple):
    name: str
    data: bytes
    link: str = ""

    @property
    def escapes(self) -> bool:
        paths = (path.replace("\\", "/") for path in (self.name, self.link))
        return any(path.startswith(("/", "~")) or ".." in path.split("/") for path in paths)


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", *_COMPRESSED)) or data[257:262] == b"ustar" or ends_as_zip(data)


def ends_as_zip(data: bytes) -> bool:
    """A zip is read from its end, so one can be appended to an image or a script."""
    return b"PK\x05\x06\0\0\0\0" in data[-66_000:]


def members_of(name: str, data: bytes, ledger: Ledger) -> Iterator[ArchiveMember]:
    if data[257:262] == b"ustar":
        members = _tar_members(data, ledger)
    elif data.startswith(tuple(_COMPRESSED)):
        members = _decompressed(name, data, ledger)
    else:
        members = _zip_members(data, ledger)
    try:
        for number, member in enumerate(members):
            ledger.spend(100)
            if number == MEMBERS:
                raise LimitError(f"has more than {MEMBERS:,} members")
            yield member
    except (LimitError, UnreadableError):
        raise
    except Exception as error:  # the archive modules raise nearly every type of error on damaged input
        raise UnreadableError("a damaged archive") from error


def _take(stream: IO[bytes], ledger: Ledger) -> bytes:
    return _counted(stream.read(max(ledger.unpacked_bytes, 0) + 1), ledger)


def _counted(data: bytes, ledger: Ledger) -> bytes:
    ledger.unpacked_bytes -= len(data)
    if ledger.unpacked_bytes < 0:
        raise LimitError("unpacks to more than the audit allows")
    return data


def _decompressed(name: str, data: bytes, ledger: Ledger) -> Iterator[ArchiveMember]:
    import importlib

    module = next(module for magic, module in _COMPRESSED.items() if data.startswith(magic))
    with importlib.import_module(module).open(io.BytesIO(data)) as stream:
        yield ArchiveMember(name.rpartition(".")[0] or name, _take(stream, ledger))


def _tar_members(data: bytes, ledger: Ledger) -> Iterator[ArchiveMember]:
    import tarfile

    with tarfile.open(fileobj=io.BytesIO(data), mode="r:", ignore_zeros=True) as archive:
        for info in archive:
            stream = archive.extractfile(info) if info.isfile() else None
            yield ArchiveMember(info.name, _take(stream, ledger) if stream else b"", info.linkname)


def _zip_members(data: bytes, ledger: Ledger) -> Iterator[ArchiveMember]:
    import zipfile

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for info in sorted(archive.infolist(), key=lambda info: (info.flag_bits & 1, info.file_size)):
            if info.flag_bits & 1:
                raise UnreadableError("an encrypted archive")
            # zipfile bounds what it inflates at a time for these two methods only.
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnreadableError("an archive with unusual compression")
            with archive.open(info) as stream:
                content = _take(stream, ledger)
            is_link = info.external_attr >> 28 == 0o12
            yield ArchiveMember(info.filename, content, content[:500].decode("utf-8", "replace") if is_link else "")
            if _OFFICE_TEXT.fullmatch(info.filename):
                yield ArchiveMember(f"{info.filename}.txt", _office_text(content))


def _office_text(xml: bytes) -> bytes:
    """The text without its XML tags. A word processor may put a tag anywhere in a sentence."""
    return re.sub(rb"<[^<>]*+>", b"", re.sub(rb"</(\w{1,4}:p|si)>", b"\n\n", xml))


def pdf_text(data: bytes, ledger: Ledger) -> tuple[bytes, bytes]:
    """Two texts from a PDF: its objects with their streams inflated, and the strings that its pages display."""
    objects, shown = [_PDF_STREAM.without(data)], []
    for run in _PDF_STREAM.runs(data):
        ledger.spend(10)
        stream = run.partition(b"\n")[2]
        try:
            stream = _counted(zlib.decompressobj().decompress(stream, max(ledger.unpacked_bytes, 0) + 1), ledger)
        except zlib.error:
            stream = stream if stream.isascii() else b""
        if b"Tj" in stream or b"TJ" in stream:
            ledger.spend(len(stream) // 20)
            shown += [word[1:-1] if word[:1] == b"(" else b" " for word in _PDF_STRING.runs(stream)]
        elif b"<<" in stream[:2000]:
            objects.append(stream)
    return b"\n".join(objects), b"".join(shown)
