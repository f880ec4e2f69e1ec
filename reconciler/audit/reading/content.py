"""Extracts every text from a file's bytes. The file's kind is decided by its content, not by its name."""

import codecs
import json
import re
from contextlib import suppress
from dataclasses import replace

from reconciler.audit.ledger import Ledger, LimitError
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading import archives
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.encoded import CIPHERS, blobs_in
from reconciler.audit.reading.invisible import unveil
from reconciler.model.tree import Tree

DEPTH = 5  # archives and encodings inside one another

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = bytes([*range(7), *range(14, 27), *range(28, 32)])
# Formats that hold no code: images, fonts, sound, SQLite, and the notes that macOS leaves beside files.
_MEDIA = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....(WEBP|WAVE|AVI )|BM....\0\0\0\0|"
    rb"II\*\0|MM\0\*|\0\0[\x01\x02]\0.\0|"
    rb"icns|\0\x01\0\0\0|OTTO\0|true\0|ttcf\0|wOF[F2]|.{34}LP|....ftyp|ID3[\x02-\x04]|\xff[\xfb\xf3\xf2]|OggS\0|fLaC|"
    rb"\x1aE\xdf\xa3|\0\0\0\x01Bud1|\0\x05\x16\x07\0\x02|SQLite format 3\0",
    re.S,
)
_CODE = {
    "native code": re.compile(rb"\x7fELF|MZ.{0,200}\0\0|[\xce\xcf]\xfa\xed\xfe|\xfe\xed\xfa|\0asm", re.S),
    "bytecode": re.compile(rb".[\x0a-\x0f]\r\n[\0-\x03]\0\0\0|\xca\xfe\xba\xbe|\x1bLua", re.S),
    "a legacy Office file or a macro": re.compile(rb"\xd0\xcf\x11\xe0"),
}
_EMBEDDED_CODE = (b"\x7fELF\x02\x01", b"\x7fELF\x01\x01", b"cannot be run in DOS mode", b"\xcf\xfa\xed\xfe\x07\0")
_ACTIVE_PDF = re.compile(rb"/(JavaScript|Launch|EmbeddedFile|Encrypt)\b")
_STRINGS = Pattern(r"[\t\n -~]{20,}")
_SQLITE = b"SQLite format 3\0"
_UTF8_STRINGS = re.compile(r"[^\0-\x08\x0b-\x1f\x7f\ufffd]{12,}")


def documents_of(tree: Tree, ledger: Ledger) -> list[Document]:
    """Every text in the tree. Small files come first, so that a huge file cannot use up the budget before them."""
    files = sorted(tree.files, key=lambda file: len(file.data))
    return [document for file in files for document in documents_in(file.path, file.data, ledger)]


def documents_in(path: str, data: bytes, ledger: Ledger) -> list[Document]:
    found: list[Document] = []
    _collect(Document(path, ""), data, ledger, found, DEPTH)
    return found


def as_text(data: bytes) -> str | None:
    """Decode UTF-8, UTF-16 or UTF-32, and normalise the line ends. None for binary data.

    Text in any other encoding is decoded as UTF-8, so only its ASCII part is read. `_collect` reports that.
    """
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if encoding:
        try:
            data = data.decode(encoding).encode()
        except UnicodeError:
            return None
    controls = len(data) - len(data.translate(None, _CONTROLS))
    if controls * 100 > len(data) or (controls and _MEDIA.match(data)):
        return None
    text = data.decode("utf-8-sig", "replace").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:400:2], data[1:400:2]
    if len(odd) >= 4 and odd.count(0) > 0.9 * len(odd) and 0 not in even:
        return "utf-16-le"
    return "utf-16-be" if len(odd) >= 4 and even.count(0) > 0.9 * len(even) and 0 not in odd else None


def _collect(holder: Document, data: bytes, ledger: Ledger, found: list[Document], depth: int) -> None:
    """Add the texts in `data` to `found`. `holder` is an empty document that says where `data` came from."""
    site = TextSite(holder)
    with ledger.within_limits(site):
        if depth < 0:
            raise LimitError("is nested too deeply")
        packed = archives.is_archive(data) and b"\0" in data
        is_pdf = data.startswith(b"%PDF-")
        text = None if packed or is_pdf else as_text(data)
        if text is None:
            text = _pdf_text(site, data, ledger) if is_pdf else _binary_text(site, data, ledger, packed)
        elif not _is_unicode(data):
            _report_other_encoding(replace(holder, text=text), ledger)
        elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # A shell ignores the byte-order mark and runs the raw bytes, so read those as well.
            text += "\n" + _strings(data)
        for document in unveil(replace(holder, text=_notebook(text) or text), ledger):
            found.append(document)
            _collect_blobs(document, ledger, found, depth)
        if packed:
            _collect_members(site, data, ledger, found, depth)


def _is_unicode(data: bytes) -> bool:
    """Of what `as_text` has taken for text."""
    try:
        data.decode()
    except UnicodeError:
        return data.startswith(tuple(mark for mark, _ in _MARKS)) or _unmarked_utf16(data) is not None
    return True


def _report_other_encoding(document: Document, ledger: Ledger) -> None:
    site = document.at(document.text.find("\ufffd"))
    _report_opaque("not-utf-8", site, "it is not valid UTF-8, so only its ASCII part was read", ledger)


def _report_opaque(signature: str, site: TextSite, why: str, ledger: Ledger) -> None:
    ledger.report(f"opaque-file/{signature}", site, why)
    ledger.note_unread(site, why)


def _collect_members(site: TextSite, data: bytes, ledger: Ledger, found: list[Document], depth: int) -> None:
    try:
        for member in archives.members_of(site.document.name, data, ledger):
            if member.escapes:
                ledger.report(
                    "unsafe-archive/member-leaves", site, f"its member {member.name} leads out of the archive"
                )
            _collect(Document(member.name, "", site, member.name), member.data, ledger, found, depth - 1)
    except archives.UnreadableError as error:
        _report_opaque("archive", site, f"it is {error}", ledger)


def _collect_blobs(document: Document, ledger: Ledger, found: list[Document], depth: int) -> None:
    seen = set()
    for start, encoding, data in blobs_in(document.text):
        ledger.spend(5)
        undoes_itself = encoding == document.origin and encoding in CIPHERS
        if data in seen or undoes_itself or not _is_content(data):
            continue
        seen.add(data)
        ledger.spend(100 + len(data) // 50)
        _collect(Document("", "", document.at(start), encoding), data, ledger, found, depth - 1)


def _is_content(data: bytes) -> bool:
    """Whether decoded bytes are text, code or an archive, and not a name or a hash decoded by accident."""
    if len(data) < 12:
        return False
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b\x08", b"\x7fELF", b"MZ\x90\0", b"\xcf\xfa\xed\xfe")):
        return len(data) > 100
    if data.count(b" ") + data.count(b"(") == 0 and not data.isascii():
        return False
    text = as_text(data)
    return text is not None and "\ufffd" not in text


def _binary_text(site: TextSite, data: bytes, ledger: Ledger, packed: bool) -> str:
    """Report a binary file that the audit cannot read, and return the printable strings in it."""
    kind = next((kind for kind, magic in _CODE.items() if magic.match(data)), "")
    if _MEDIA.match(data):
        kind = "a data file with native code in it" if any(map(data.__contains__, _EMBEDDED_CODE)) else ""
    elif packed and not kind:
        return _strings(data.partition(b"PK\x03\x04")[0]) if archives.ends_as_zip(data) else ""
    else:
        kind = kind or "binary data of an unknown kind"
    if kind:
        _report_opaque("binary", site, f"it is {kind}", ledger)
    if data.startswith(_SQLITE):  # its text is UTF-8, in any language
        return "\n".join(_UTF8_STRINGS.findall(data.decode(errors="replace")))
    return _strings(data)


def _pdf_text(site: TextSite, data: bytes, ledger: Ledger) -> str:
    objects, shown = archives.pdf_text(data, ledger)
    if active := _ACTIVE_PDF.search(objects):
        _report_opaque("active-pdf", site, f"it is a PDF that uses {active[0].decode()}", ledger)
    return _strings(shown) + "\n\n" + _strings(objects)


def _strings(data: bytes) -> str:
    return b"\n".join(_STRINGS.runs(data)).decode()


def _notebook(text: str) -> str | None:
    """A Jupyter notebook's cells as Markdown, followed by the notebook itself."""
    if '"cell_type"' in text[:2000]:
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
            shown = (f"```python\n{source}\n```" if kind == "code" else source for kind, source in cells)
            return "\n\n".join((*shown, text))
    return None
