"""Single files, replaced whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Mapping
from pathlib import Path


def real(path: Path | str) -> Path:
    """With links resolved. Unlike `Path.resolve` before Python 3.13, it does not raise on a loop."""
    return Path(os.path.realpath(path))


def nearest_existing(path: Path) -> Path:
    """The path, or the nearest above it that is there."""
    return next(place for place in (path, *path.parents) if os.path.lexists(place))


def read_if_present(path: Path) -> bytes | None:
    """None only when there is no such file: any other failure raises."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except FileNotFoundError:
        return None


def write_atomically(path: Path, data: bytes, *, durable: bool = True, mode: int = 0o666) -> None:
    """Replace `path`, or the file that it links to, keeping its mode and owner.

    `mode`, less the umask, is for a new file. Only caches and batches that flush later pass `durable=False`.
    """
    target = real(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            _inherit(file.fileno(), target)
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    if durable:
        flush(target.parent)


def write_if_changed(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    if read_if_present(path) != data:
        write_atomically(path, data, mode=mode)


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Write every file, or put back those already written and raise."""
    written: dict[Path, bytes | None] = {}
    try:
        for path, data in contents.items():
            written[path] = read_if_present(path)
            write_atomically(path, data)
    except BaseException:
        for path, original in written.items():
            if original is None:
                path.unlink(missing_ok=True)
            else:
                write_if_changed(path, original)
        raise


def flush(path: Path | str) -> None:
    """Put a file's bytes, or a directory's names, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _inherit(descriptor: int, original: Path) -> None:
    try:
        info = original.stat()
    except FileNotFoundError:
        return
    os.fchmod(descriptor, stat.S_IMODE(info.st_mode))
    with contextlib.suppress(PermissionError):  # only root may give a file away
        os.fchown(descriptor, info.st_uid, info.st_gid)
