"""A script gets copies of its inputs, and its outputs are brought back once it has ended.

So it never holds a directory of the project, and it works whichever user or label the container has.
"""

import filecmp
import hashlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, Self

from reconciler.dispatch.running.arguments import Layout
from reconciler.dispatch.running.handed_files import HandedFiles, is_hidden
from reconciler.dispatch.running.private import PrivateFolders
from reconciler.model.errors import InputError, Place
from reconciler.storage.cache import cache_root
from reconciler.storage.files import real, temporary_for
from reconciler.storage.folders import delete_all_that_can_be

_MOST_FILES = 20_000
_MOST_BYTES = 1 << 30
_LIMIT = f"more than {_MOST_FILES:,} files or {_MOST_BYTES >> 30} GiB"
_MOST_DEPTH = 100
_ABANDONED_SECONDS = 7 * 24 * 60 * 60


class Outputs(NamedTuple):
    written: Sequence[Path] = ()
    left_out: Mapping[Path, str] = {}  # with the reason
    stray: Sequence[Path] = ()  # written outside the output directory, and so not kept


class Staging(NamedTuple):
    root: Path  # it mirrors the container's root
    handed: HandedFiles
    layout: Layout
    private: PrivateFolders
    given: Mapping[Path, bytes] = {}  # the digest of each input's copy, before the script ran

    def copy_of(self, path: Path) -> Path:
        inside = self.layout.inside(path)
        assert inside
        return self.root / inside.removeprefix("/")

    def copy_in(self, named: Collection[Path]) -> Self:
        """`named` are the paths in the script's arguments."""
        given = {}
        for path in self.handed.inputs:
            files = _within_limits(self._input_files(path))
            if files is None:
                raise InputError("limit", f"it holds {_LIMIT}", "Give --input less.", Place(str(path)))
            _make_open_folder(self.copy_of(path) if path.is_dir() else self.copy_of(path).parent)
            for file in files:
                copy = self.copy_of(file)
                _make_open_folder(copy.parent)
                shutil.copyfile(file, copy)
                copy.chmod(0o666)
                given[copy] = _digest_of(copy)
        for folder in self._output_folders(named):
            _make_open_folder(self.copy_of(folder))
        return self._replace(given=given)

    def copy_out(self, replaceable: Collection[Path] | None) -> Outputs:
        """Of the files that exist, only the `replaceable` ones are replaced. None is all."""
        output = self.handed.output
        try:
            made = self._made()
        except OSError as error:
            return Outputs(left_out={output: f"it cannot be read: {error.strerror}"} if output else {})
        if made is None:
            return Outputs(left_out={output: f"the sandbox holds {_LIMIT}"} if output else {})
        written, left_out, stray = [], {}, []
        for target, file in made.items():
            if output and target in output.parents:
                left_out[output] = "a directory above it was replaced, or cannot be read"
            elif not (output and target.is_relative_to(output)):
                stray.append(target)
            elif objection := self._bring(file, target, output, replaceable):
                left_out[target] = objection
            else:
                written.append(target)
        return Outputs(written, left_out, stray)

    def _output_folders(self, named: Collection[Path]) -> Iterator[Path]:
        """The output directory, and those in it where the caller expects a script to be able to write."""
        if output := self.handed.output:
            yield output
            folders = (folder for path in named for folder in (path.parent, path))
            yield from (folder for folder in folders if folder.is_relative_to(output) and os.path.isdir(folder))

    def _made(self) -> dict[Path, Path] | None:
        """What the script wrote, by its path on the host. None when that is too much."""
        made = {}
        for place, inside in self.layout.places.items():
            staged = self.root / inside.removeprefix("/")
            if real(staged) != staged or not staged.exists():  # a script may have put a link there
                continue
            if (files := _within_limits(_entries(staged))) is None:
                return None
            made.update({place / file.relative_to(staged): file for file in files})
        return {target: file for target, file in made.items() if not self._is_as_given(file, file)}

    def _is_as_given(self, file: Path, copy: Path) -> bool:
        """Whether `file` holds what that copy of an input held at first. The host's may have changed since."""
        try:
            return copy in self.given and _is_plain(file) and _digest_of(file) == self.given[copy]
        except OSError:
            return False

    def _input_files(self, top: Path) -> Iterator[Path]:
        paths = [top]
        for path in paths:
            if path.is_dir():
                paths += filter(self._is_offered, sorted(path.iterdir()))
            elif path.is_file():
                yield path

    def _is_offered(self, path: Path) -> bool:
        return not (path.name.startswith(".") or path.is_symlink() or self.private.around(real(path)))

    def _is_input(self, path: Path) -> bool:
        return any(path.is_relative_to(each) for each in self.handed.inputs)

    def _bring(self, file: Path, target: Path, output: Path, replaceable: Collection[Path] | None) -> str:
        """Why the file is left out, if it is."""
        relative = target.relative_to(output)
        if len(relative.parts) > _MOST_DEPTH:
            return f"it lies more than {_MOST_DEPTH} directories deep"
        if _is_folder(file):
            return "it is a directory that cannot be read"
        if not _is_plain(file) or target == output:
            return "it is no plain file"
        if is_hidden(relative):
            return "a script may write no hidden file"
        if real(target) != real(output) / relative or self.private.around(real(target)):
            return "its path leads through a link or a private directory"
        may_replace = replaceable is None or target in replaceable or self._is_input(target)
        try:
            if file in self.given and not self._is_as_given(real(target), file) and not _same(file, target):
                return "it was also changed outside the sandbox, while the script ran"
            if target.exists() and not may_replace and not _same(file, target):
                return "it exists; to let the script replace it, name it with --input"
            _replace(target, file)
        except OSError as error:
            return error.strerror or str(error)
        return ""


@contextmanager
def staging_root() -> Iterator[Path]:
    """In the cache, because an engine in a virtual machine shares the user's home and often not /tmp."""
    runs = real(cache_root()) / "runs"
    runs.mkdir(parents=True, exist_ok=True)
    for earlier in runs.iterdir():
        with suppress(OSError):
            if time.time() - earlier.lstat().st_mtime > _ABANDONED_SECONDS:
                _discard(earlier)
    private = Path(tempfile.mkdtemp(dir=runs))
    try:
        yield private
    finally:
        _discard(private)


def _discard(folder: Path) -> None:
    with suppress(OSError):
        try:
            delete_all_that_can_be(folder)
        except RecursionError:  # a script can nest directories without end
            subprocess.run(["/bin/rm", "-rf", folder], capture_output=True, check=False)


def _make_open_folder(folder: Path) -> None:
    """Open to the container's user. Other users of the host cannot enter the root."""
    for each in missing_folders(folder):
        each.mkdir()
        each.chmod(0o777)


def missing_folders(folder: Path) -> list[Path]:
    """Those to make for it, outermost first."""
    return list(takewhile(lambda each: not each.is_dir(), (folder, *folder.parents)))[::-1]


def _entries(top: Path) -> Iterator[Path]:
    """All but the directories that can be read."""
    paths = [top]
    for path in paths:
        if _is_folder(path) and os.access(path, os.R_OK | os.X_OK):
            paths += sorted(path.iterdir())
        else:
            yield path


def _within_limits(files: Iterator[Path]) -> list[Path] | None:
    kept, size = [], 0
    for file in files:
        kept.append(file)
        with suppress(OSError):  # its path may be too long
            size += file.lstat().st_size
        if len(kept) > _MOST_FILES or size > _MOST_BYTES:
            return None
    return kept


def _is_plain(file: Path) -> bool:
    return not os.path.islink(file) and os.path.isfile(file)


def _is_folder(path: Path) -> bool:
    return not os.path.islink(path) and os.path.isdir(path)


def _digest_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def _same(file: Path, target: Path) -> bool:
    return _is_plain(file) and target.is_file() and filecmp.cmp(file, target, shallow=False)


def _replace(target: Path, source: Path) -> None:
    """A new file is never executable."""
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = temporary_for(target.with_name("output"), "part")
    try:
        shutil.copyfile(source, temporary)
        if target.exists():
            shutil.copymode(target, temporary)
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
