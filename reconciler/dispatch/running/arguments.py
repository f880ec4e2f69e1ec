"""The host's paths among a script's arguments, and what they are in the container."""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.storage.files import real


class Argument(NamedTuple):
    option: str  # such as `--out=`, or nothing
    value: str
    path: Path  # what the value would be on the host

    @classmethod
    def read(cls, word: str, current: Path) -> "Argument":
        option, equals, value = word.partition("=") if word.startswith("-") else ("", "", word)
        return cls(option + equals, value, Path(os.path.normpath(current / value)))

    @property
    def exists(self) -> bool:
        return bool(self.value) and os.path.exists(self.path)

    @property
    def is_path(self) -> bool:
        """A bare word is none even if a file has that name, since it may be a subcommand."""
        is_makeable = self.path.parent != Path("/") and os.path.isdir(self.path.parent)
        return "/" in self.value and (self.exists or is_makeable)


class Layout(NamedTuple):
    """Where the container shows what the host has."""

    places: Mapping[Path, str]
    working_folder: str

    def inside(self, path: Path) -> str | None:
        for spelling in (path, real(path)):
            if around := [place for place in self.places if spelling.is_relative_to(place)]:
                nearest = max(around, key=lambda place: len(place.parts))
                return posixpath.normpath(f"{self.places[nearest]}/{spelling.relative_to(nearest)}")
        return None

    def translated(self, argument: Argument) -> str:
        """The argument as it is, unless it is a path that has another name in the container."""
        inside = self.inside(argument.path) if argument.is_path or argument.value.startswith("/") else None
        if inside in (None, posixpath.normpath(posixpath.join(self.working_folder, argument.value))):
            return argument.option + argument.value
        return f"{argument.option}{inside}{'/' if argument.value.endswith('/') else ''}"
