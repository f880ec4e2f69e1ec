"""What a script sees of the host."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.running.arguments import Argument, Layout
from reconciler.dispatch.running.handed_files import HandedFiles
from reconciler.dispatch.running.private import PrivateFolders
from reconciler.dispatch.running.staging import Outputs, Staging, missing_folders, staging_root
from reconciler.storage.files import real

SKILL, WORK = "/skill", "/work"
FILES = "/files"  # below it, by its path on the host, what was handed over from outside the work directory
_NOBODY = 65534


class Bind(NamedTuple):
    inside: str
    folder: Path
    writable: bool


class Call(NamedTuple):
    """A script's call, as the host has it."""

    current: Path
    arguments: Sequence[Argument]
    handed: HandedFiles
    work: Path | None  # mounted whole
    skill_folders: Sequence[Path]  # the vault's, and then the others that an argument may name

    @property
    def user(self) -> tuple[int, int]:
        """Someone who can write what the script may write, and never root. With the group."""
        user, group = os.getuid(), os.getgid()
        if self.work and not user:
            user, group = self.work.stat().st_uid, self.work.stat().st_gid
        writes = self.work or self.handed.paths
        return (user, group or _NOBODY) if user and writes else (_NOBODY, _NOBODY)


class View(NamedTuple):
    call: Call
    layout: Layout
    binds: Sequence[Bind]
    staging: Staging

    def shows(self, path: Path) -> bool:
        given = [*self.call.skill_folders, *self.call.handed.paths, *filter(None, [self.call.work])]
        return any(real(path).is_relative_to(real(place)) for place in given)

    def collect(self) -> Outputs:
        """In the project's own directory, a script replaces only the files that its caller named."""
        output = self.staging.handed.output
        if output and not self.call.current.is_relative_to(real(output)):
            return self.staging.copy_out(replaceable=None)
        named = [argument.path for argument in self.call.arguments]
        return self.staging.copy_out(replaceable={*named, *map(real, named)})


@contextmanager
def view_for(call: Call, private: PrivateFolders) -> Iterator[View]:
    layout = _layout(call)
    with staging_root() as root:
        named = [argument.path for argument in call.arguments]
        staging = Staging(root, _beside_work(call), layout, private).copy_in(named)
        binds = [Bind(SKILL, call.skill_folders[0], writable=False)]
        if call.work:
            binds += _work_binds(call, call.work, private, root / "empty")
        binds += [Bind(top, root / top[1:], writable=True) for top in (WORK, FILES) if (root / top[1:]).is_dir()]
        if layout.working_folder == WORK and not any(bind.inside == WORK for bind in binds):
            layout = layout._replace(working_folder=SKILL)
        yield View(call, layout, binds, staging)


def _layout(call: Call) -> Layout:
    places = {spelling: SKILL for folder in call.skill_folders for spelling in (folder, real(folder))}
    base = call.work or (call.current if call.handed.paths else None)
    if base:
        places[base] = WORK
    for path in call.handed.paths:
        if not (base and path.is_relative_to(base)):
            places[path] = f"{FILES}{path}"
    is_in_the_skill = places.get(call.current) == SKILL
    return Layout(places, WORK if base and not is_in_the_skill else SKILL)


def _beside_work(call: Call) -> HandedFiles:
    """What lies in a work directory is there already."""

    def is_beside(path: Path) -> bool:
        return not (call.work and path.is_relative_to(call.work))

    inputs, output = call.handed
    return HandedFiles(list(filter(is_beside, inputs)), output if output and is_beside(output) else None)


def _work_binds(call: Call, work: Path, private: PrivateFolders, empty: Path) -> Iterator[Bind]:
    yield Bind(WORK, work, writable=True)
    if call.handed.output and call.handed.output.is_relative_to(work):
        for folder in missing_folders(call.handed.output):
            folder.mkdir(exist_ok=True)
            if os.getuid() == 0:
                with suppress(OSError):  # some file systems have no owners
                    os.chown(folder, *call.user, follow_symlinks=False)
    empty.mkdir()
    for folder in private.below(work):
        yield Bind(f"{WORK}/{folder.relative_to(work)}", empty, writable=False)
