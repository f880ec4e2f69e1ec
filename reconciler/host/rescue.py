"""`rescue/`: whatever we displaced that the vault cannot give back. Only `gc --rescued` deletes from it."""

import errno
import os
import re
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

from reconciler.model.address import HOME, label_of
from reconciler.storage.files import flush, write_atomically
from reconciler.storage.folders import delete, flush_trees, make_movable
from reconciler.storage.store import Store


class Rescued(NamedTuple):
    name: str
    path: Path

    @property
    def target(self) -> str:
        """Where it was taken from."""
        stem = self.path.name if self.path.is_dir() else self.path.name.removesuffix(".json")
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
        self.saved.append(Rescued(name, target))

    def keep_file(self, file: Path) -> None:
        self.keep_bytes(file.name.lstrip("."), file.read_bytes(), file.suffix)

    def keep_bytes(self, name: str, content: bytes, suffix: str) -> None:
        target = self._place(name, suffix)
        write_atomically(target, content, mode=0o600)
        self.saved.append(Rescued(name, target))

    def _place(self, name: str, suffix: str = "") -> Path:
        folder = self.root / name.replace("/", "_")[:100]
        folder.mkdir(parents=True, exist_ok=True)
        now = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
        stamps = (f"{now}-{number:03}" if number else now for number in count())
        places = (folder / (label_of(stamp, self._target) + suffix) for stamp in stamps)
        return next(place for place in places if not os.path.lexists(place))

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


def _special_files(folder: str, names: list[str]) -> list[str]:
    """Sockets and pipes have no content to keep."""
    paths = {name: Path(folder, name) for name in names}
    return [name for name, path in paths.items() if not (path.is_symlink() or path.is_dir() or path.is_file())]
