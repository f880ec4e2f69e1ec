"""`rescue/`: whatever we displaced that the vault cannot give back.

Only `gc --rescued` deletes from it, except that a new rescue replaces an identical one.
"""

import contextlib
import errno
import os
import re
import stat
import time
from pathlib import Path
from typing import NamedTuple

from reconciler.model.address import HOME, label_of
from reconciler.storage.files import flush, temporary_for, write_atomically
from reconciler.storage.folders import delete, flush_trees, make_movable
from reconciler.storage.store import Store

_ENTRY_NAME = re.compile(r"(?P<time>\d{8}T\d{6}Z)(?:-(?P<number>\d+))?(?P<ending>.*)")
_MOST_COMPARED = 100  # so that an apply does not slow down as different rescues gather


class Rescued(NamedTuple):
    name: str
    path: Path

    @property
    def target(self) -> str:
        """Where it was taken from."""
        stem = self.path.name if self.path.is_dir() else re.sub(r"\.(json|md)$", "", self.path.name)
        return stem.partition("@")[2] or HOME


class Rescue:
    """Each thing goes to `rescue/NAME/TIME`, or from another target than the home to `rescue/NAME/TIME@TARGET`."""

    def __init__(self, store: Store, target: str = HOME, saved: list[Rescued] | None = None) -> None:
        self.root = store.root / "rescue"
        self.saved = [] if saved is None else saved
        self._store, self._target = store, target

    def of_target(self, target: str) -> "Rescue":
        """It adds to the same `saved`."""
        return Rescue(self._store, target, self.saved)

    def entries(self) -> list[Rescued]:
        """Everything there, each name's oldest first."""
        paths = sorted(self.root.glob("*/*"), key=lambda path: (path.parent, re.split("[.@]", path.name)[0]))
        return [Rescued(path.parent.name, path) for path in paths if not path.name.startswith(".")]

    def has(self, name: str) -> bool:
        return (self.root / filed_as(name)).is_dir()

    def move(self, name: str, source: Path, trash: Path) -> None:
        """Take `source` away. From another file system it is copied, and then renamed to `trash`."""
        target = self._place(name)
        make_movable(source)
        try:
            os.rename(source, target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            self._copy(source, target)
            os.rename(source, trash)
        flush(target.parent)
        self._record(name, target)

    def take_folder(self, name: str, folder: Path) -> None:
        trash = temporary_for(folder.parent, "old")  # out of the directory that its agent looks in
        self.move(name, folder, trash)
        delete(trash)

    def keep_file(self, file: Path) -> None:
        self.keep_bytes(file.name.lstrip("."), file.read_bytes(), file.suffix)

    def keep_bytes(self, name: str, content: bytes, suffix: str) -> None:
        target = self._place(name, suffix)
        write_atomically(target, content, mode=0o600)
        self._record(name, target)

    def _record(self, name: str, new: Path) -> None:
        """Of identical rescues the newest stays, since `capture` goes by its time to find what it is an edit of."""
        self.saved.append(Rescued(name, new))
        for earlier in _earlier_than(new)[-_MOST_COMPARED:]:
            with contextlib.suppress(OSError):  # what cannot be compared or moved is kept
                if _identical(earlier, new):
                    hidden = new.with_name(".duplicate")  # a kill must not leave half a rescue in sight
                    delete(hidden)
                    os.rename(earlier, hidden)
                    self.saved[:] = [entry for entry in self.saved if entry.path != earlier]
                    delete(hidden)

    def _place(self, name: str, suffix: str = "") -> Path:
        folder = self.root / filed_as(name)
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)  # what was rescued may hold a secret
        folder.mkdir(exist_ok=True)
        now = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
        ending = label_of("", self._target) + suffix
        taken = [int(found["number"] or 0) for found in _named(folder, ending) if found["time"] == now]
        return folder / (f"{now}-{max(taken) + 1:03}{ending}" if taken else f"{now}{ending}")

    @staticmethod
    def _copy(source: Path, target: Path) -> None:
        import shutil

        partial = target.with_name(".partial")
        delete(partial)
        if source.is_dir() and not source.is_symlink():
            shutil.copytree(source, partial, symlinks=True, ignore=_special_files)
            make_movable(partial)
        else:
            shutil.copy2(source, partial, follow_symlinks=False)
        flush_trees([target.parent])
        os.rename(partial, target)


def filed_as(name: str) -> str:
    """The directory of rescue/ that holds what had this name."""
    return name.replace("/", "_").encode(errors="replace")[:200].decode(errors="ignore")


def _named(folder: Path, ending: str) -> list[re.Match[str]]:
    """The names there that have that target and suffix, oldest first."""
    names = map(_ENTRY_NAME.fullmatch, sorted(os.listdir(folder)))
    alike = [found for found in names if found and found["ending"] == ending]
    return sorted(alike, key=lambda found: (found["time"], int(found["number"] or 0)))


def _earlier_than(new: Path) -> list[Path]:
    ending = _ENTRY_NAME.sub(r"\g<ending>", new.name)
    return [new.with_name(found[0]) for found in _named(new.parent, ending) if found[0] != new.name]


def _identical(one: Path, other: Path) -> bool:
    """In every name, mode, link and byte."""
    import filecmp

    pending = [(one, other)]
    while pending:
        one, other = pending.pop()
        mode = os.lstat(one).st_mode
        if mode != os.lstat(other).st_mode:
            return False
        if stat.S_ISDIR(mode):
            names = sorted(os.listdir(one))
            same = names == sorted(os.listdir(other))
            pending += [(one / name, other / name) for name in names]
        elif stat.S_ISLNK(mode):
            same = os.readlink(one) == os.readlink(other)
        else:
            filecmp.clear_cache()  # it would trust an earlier answer for the same sizes and times
            same = not stat.S_ISREG(mode) or filecmp.cmp(one, other, shallow=False)
        if not same:
            return False
    return True


def _special_files(folder: str, names: list[str]) -> list[str]:
    """Sockets and pipes have no content to keep."""
    paths = {name: Path(folder, name) for name in names}
    return [name for name, path in paths.items() if not (path.is_symlink() or path.is_dir() or path.is_file())]
