"""A .tar.gz or a .zip as a tree. Nothing is written to disk."""

import contextlib
import gzip
import io
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice

from reconciler.model import limits
from reconciler.model.errors import InputError
from reconciler.model.tree import Tree
from reconciler.model.tree_rules import TreeEntry, build_tree

# Above a skill's own limits, so that `exclude` can still leave some bulk out.
_MOST_BYTES = 2 * limits.BYTES_PER_SKILL
_MOST_MEMBERS = 4 * limits.FILES_PER_SKILL

_GZIP_START = b"\x1f\x8b"
_ZIP_START = b"PK"
_ZIP_MEMBER = b"PK\x01\x02"
_ZIP_NAME_IS_UTF8 = 0x800
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile puts no bound on what the others give
_DAMAGE = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, struct.error),
    *(OSError, EOFError, ValueError, IndexError, OverflowError, RuntimeError),
)


def tree_of_archive(name: str, data: bytes, exclude: Sequence[str]) -> Tree:
    """The first bytes tell the format: the digest covers those, and not the content type."""
    try:
        if data.startswith(_GZIP_START):
            return _tree_of_tar(name, data, exclude)
        if data.startswith(_ZIP_START):
            return _tree_of_zip(name, data, exclude)
    except _DAMAGE as error:
        raise _refusal(name, f"cannot be read ({str(error)[:200]})") from error
    raise _refusal(name, "is neither a .tar.gz nor a .zip")


def _tree_of_tar(name: str, data: bytes, exclude: Sequence[str]) -> Tree:
    # tarfile believes the size that an extended header claims, so it is given only bounded input.
    plain = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MOST_BYTES + 1)
    _check_bytes(name, len(plain))
    with tarfile.open(fileobj=io.BytesIO(plain), mode="r:", encoding="utf-8") as archive:
        members = list(islice(archive, _MOST_MEMBERS + 1))
    _check_members(name, len(members))

    def read(handle: str) -> bytes:
        member = members[int(handle)]
        if member.issym():
            return member.linkname.encode(errors="surrogateescape")
        return plain[member.offset_data : member.offset_data + member.size]

    return build_tree(name, _tar_entries(members), exclude, read)


def _tar_entries(members: Sequence[tarfile.TarInfo]) -> Iterator[TreeEntry]:
    files: dict[str, TreeEntry] = {}
    for number, member in enumerate(members):
        path, handle = member.name.removeprefix("./"), str(number)
        if member.isreg() and not member.issparse() and member.size >= 0:
            files[member.name] = _file_entry(path, member.mode, member.size, handle)
            yield files[member.name]
        elif member.issym():
            yield TreeEntry(path, "link", len(member.linkname), handle)
        elif member.islnk() and member.linkname in files:
            yield files[member.linkname]._replace(path=path)
        elif not member.isdir():
            yield TreeEntry(path, "special file", 0, handle)


def _tree_of_zip(name: str, data: bytes, exclude: Sequence[str]) -> Tree:
    _check_members(name, data.count(_ZIP_MEMBER))  # opening it would first build a record for each
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        _check_bytes(name, sum(member.file_size for member in members))
        if any(member.compress_type not in _ZIP_METHODS for member in members):
            raise _refusal(name, "is compressed by another method than deflate")

        def read(handle: str) -> bytes:
            member = members[int(handle)]
            with archive.open(member) as stream:
                return stream.read(member.file_size)

        entries = [_zip_entry(member, str(number)) for number, member in enumerate(members)]
        return build_tree(name, entries, exclude, read)


def _zip_entry(member: zipfile.ZipInfo, handle: str) -> TreeEntry:
    path, mode = _zip_name(member).removeprefix("./"), member.external_attr >> 16
    if stat.S_ISLNK(mode):
        return TreeEntry(path, "link", member.file_size, handle)
    if stat.S_IFMT(mode) not in (0, stat.S_IFREG):
        return TreeEntry(path, "special file", 0, handle)
    return _file_entry(path, mode, member.file_size, handle)


def _zip_name(member: zipfile.ZipInfo) -> str:
    """The `zip` of macOS writes UTF-8 without saying so."""
    if not member.flag_bits & _ZIP_NAME_IS_UTF8:
        with contextlib.suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _file_entry(path: str, mode: int, size: int, handle: str) -> TreeEntry:
    return TreeEntry(path, "executable" if mode & stat.S_IXUSR else "file", size, handle)


def _check_bytes(name: str, size: int) -> None:
    if size > _MOST_BYTES:
        raise _refusal(name, f"unpacks to more than {_MOST_BYTES // limits.MIB} MiB", "limit")


def _check_members(name: str, number: int) -> None:
    if number > _MOST_MEMBERS:
        raise _refusal(name, f"has more than {_MOST_MEMBERS:,} entries", "limit")


def _refusal(name: str, why: str, code: str = "unusable_skill") -> InputError:
    return InputError(code, f"skill '{name}' is refused: its archive {why}", "Ask its publisher to pack it again.")
