"""Single files, replaced whole or not at all."""

import contextlib
import fcntl
import os
import re
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path

_TEMPORARY = re.compile(r"\.(?P<name>.+)\.reconcile-[0-9a-f]{8}\.(?P<ending>[a-z]+)", re.S)


def real(path: Path | str) -> Path:
    """With links resolved. Unlike `Path.resolve` before Python 3.13, it does not raise on a loop."""
    return Path(os.path.realpath(path))


def current_directory() -> Path:
    """To show paths from. It is the root once the directory has been deleted, as by the very apply that is running."""
    try:
        return Path.cwd()
    except FileNotFoundError:
        return Path("/")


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
    if durable:
        sweep_temporary_files(target.parent)
    with written_beside(target, data, durable=durable, mode=mode) as temporary:
        os.replace(temporary, target)
    if durable:
        flush(target.parent)


@contextlib.contextmanager
def written_beside(target: Path, data: bytes, *, durable: bool = True, mode: int = 0o666) -> Iterator[Path]:
    """A temporary file with the mode and owner of `target`. Whatever has its name afterwards is deleted."""
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary, descriptor = _claim_temporary(target, mode)
    try:
        _inherit(descriptor, target)
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        if durable:
            _sync(descriptor)
        yield temporary
    finally:
        os.close(descriptor)
        if os.path.lexists(temporary):
            temporary.unlink(missing_ok=True)


def _claim_temporary(target: Path, mode: int) -> tuple[Path, int]:
    """Its lock tells a sweep that the writer is alive."""
    while True:
        temporary = temporary_for(target, "tmp")
        descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with contextlib.suppress(OSError):  # where nothing can be locked, nothing is swept
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        if os.path.lexists(temporary):
            return temporary, descriptor
        os.close(descriptor)  # it was swept before it was locked


def temporary_for(target: Path, ending: str) -> Path:
    """A new name beside `target`, of a form that no one else's file has."""
    return target.with_name(f".{target.name}.reconcile-{os.urandom(4).hex()}.{ending}")


def temporaries_in(directory: Path, ending: str) -> dict[Path, Path]:
    """Each name there that `temporary_for` gave, with its target."""
    try:
        names = os.listdir(directory)
    except OSError:
        return {}
    found = filter(None, map(_TEMPORARY.fullmatch, names))
    return {directory / match[0]: directory / match["name"] for match in found if match["ending"] == ending}


def sweep_temporary_files(directory: Path) -> None:
    """Delete those whose writer was killed. One that cannot be deleted stops nothing."""
    for temporary in temporaries_in(directory, "tmp"):
        with contextlib.suppress(OSError):
            descriptor = os.open(temporary, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
                temporary.unlink()
            finally:
                os.close(descriptor)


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


def flush(path: Path | str, *, more_follow: bool = False) -> None:
    """Put a file's bytes, or a directory's names, on the disk. The last of several empties the drive's cache."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        if more_follow:
            os.fsync(descriptor)
        else:
            _sync(descriptor)
    finally:
        os.close(descriptor)


def _sync(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's cache."""
    os.fsync(descriptor)
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with contextlib.suppress(OSError):  # a network share may not have it
            fcntl.fcntl(descriptor, full_sync)


def _inherit(descriptor: int, original: Path) -> None:
    try:
        info = original.stat()
    except FileNotFoundError:
        return
    os.fchmod(descriptor, stat.S_IMODE(info.st_mode))
    with contextlib.suppress(PermissionError):  # only root may give a file away
        os.fchown(descriptor, info.st_uid, info.st_gid)
