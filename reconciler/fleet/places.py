"""Where reports are kept: each as a file of a folder, or as a ref of a Git repository."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from reconciler.fleet.record import TOO_LARGE
from reconciler.fleet.view import BadReport
from reconciler.git.file_refs import FileRefs
from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.model.urls import is_path, url_problem
from reconciler.storage.files import sweep_temporary_files, written_beside

NAMESPACE = "refs/reports/"
FILE = "report.json"
_SUFFIX = ".json"


class StoredReport(NamedTuple):
    key: str
    content: bytes


class ReportPlace(Protocol):
    def write(self, key: str, content: bytes) -> None:
        """Replaces that report, whole or not at all, and touches no other."""

    def delete(self, keys: Sequence[str]) -> None:
        """One that is not there is no error."""

    def read(self) -> Iterator[StoredReport | BadReport]:
        """One at a time, and none past the limit on size."""


def check_place(place: str) -> str:
    """The form to remember: an absolute path, or a URL."""
    if not place.strip():
        raise InputError("usage", "the place for reports is empty", "Name a folder or a Git URL.")
    if not is_path(place):
        if problem := url_problem(place):
            raise InputError("usage", f"the place for reports: {problem[0]}", problem[1])
        return place
    if not place.isprintable():
        raise InputError("usage", "the place for reports has a control character", "Type it again.")
    path = os.path.abspath(os.path.expanduser(place))
    if os.path.lexists(path) and not os.path.isdir(path):
        raise InputError("usage", "the place for reports is not a folder", "Name a folder or a Git URL.", Place(path))
    if is_repository(path) and not path.endswith(".git"):
        return Path(path).as_uri()  # or else, while it is away, it would be taken for a folder to make
    return path


def is_repository(place: str) -> bool:
    if not is_path(place) or place.endswith(".git"):
        return True
    return os.path.isdir(f"{place}/objects") and os.path.isfile(f"{place}/HEAD")


def open_place(place: str) -> ReportPlace:
    return GitPlace(place) if is_repository(place) else FolderPlace(Path(place))


class FolderPlace:
    """Others write there too, so no link is followed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def write(self, key: str, content: bytes) -> None:
        file = self._file_of(key)
        sweep_temporary_files(self._folder)
        with written_beside(file, content) as temporary:
            os.replace(temporary, file)

    def delete(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._file_of(key).unlink(missing_ok=True)

    def read(self) -> Iterator[StoredReport | BadReport]:
        if not self._folder.is_dir():
            remedy = "Name the folder or the Git URL that hosts are given with --report."
            raise InputError("not_found", "there is no such folder", remedy, Place(str(self._folder)))
        names = [name for name in os.listdir(self._folder) if name.endswith(_SUFFIX) and not name.startswith(".")]
        _refuse_too_many(len(names), str(self._folder))
        for key in sorted(name.removesuffix(_SUFFIX) for name in names):
            try:
                yield self._read(key)
            except FileNotFoundError:
                continue  # it was dropped since the listing
            except OSError as error:
                yield BadReport(key, f"it cannot be read: {error.strerror}")

    def _read(self, key: str) -> StoredReport | BadReport:
        path = self._file_of(key)
        info = path.lstat()
        if not stat.S_ISREG(info.st_mode):
            return BadReport(key, "it is not a plain file")
        if info.st_size > limits.REPORT_BYTES:
            return BadReport(key, TOO_LARGE)
        with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            size = os.fstat(file.fileno()).st_size  # its host may have replaced it meanwhile
            return StoredReport(key, file.read(min(size, limits.REPORT_BYTES + 1)))

    def _file_of(self, key: str) -> Path:
        return self._folder / f"{key}{_SUFFIX}"


class GitPlace:
    def __init__(self, url: str) -> None:
        self._url, self._refs = url, FileRefs(url, NAMESPACE, FILE)

    def write(self, key: str, content: bytes) -> None:
        self._refs.push(key, content)

    def delete(self, keys: Sequence[str]) -> None:
        self._refs.delete(keys)

    def read(self) -> Iterator[StoredReport | BadReport]:
        with self._refs.fetched(limits.REPORT_BYTES) as files:
            _refuse_too_many(len(files), self._url)
            for key, read in files.items():
                yield StoredReport(key, read()) if read else BadReport(key, f"it has no {FILE}, or {TOO_LARGE}")


def _refuse_too_many(number: int, place: str) -> None:
    if number > limits.REPORTS:
        message = f"{place} has more than {limits.REPORTS:,} reports"
        raise InputError("limit", message, "Drop those of retired hosts, or give some hosts another place.")
