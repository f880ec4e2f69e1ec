"""Text as people's editors and shells save it, read so that it can be written back the same way."""

import codecs
from typing import NamedTuple

from reconciler.model.errors import InputError, Place

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAVE_AS_UTF8 = "Save the file as UTF-8."


class Decoded(NamedTuple):
    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(raw: bytes, file: str) -> Decoded:
    mark, encoding = next(((m, name) for m, name in _MARKS if raw.startswith(m)), (b"", "utf-8"))
    body = raw[len(mark) :]
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"the file is not valid {encoding.upper()}: byte 0x{body[error.start]:02x} does not belong"
        raise InputError("encoding", message, _SAVE_AS_UTF8, Place(file, line)) from error
    if "\0" in text:
        message = "the file holds NUL bytes, as UTF-16 does without a byte-order mark or appended to UTF-8"
        raise InputError("encoding", message, _SAVE_AS_UTF8, Place(file, text.count("\n", 0, text.index("\0")) + 1))
    return Decoded(text, encoding, mark)
