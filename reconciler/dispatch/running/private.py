"""The directories of the host that no sandbox is given."""

import os
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from reconciler.plan.target import Target
from reconciler.storage.cache import cache_root
from reconciler.storage.files import real
from reconciler.storage.store import Store

_CREDENTIALS = (".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".config/gcloud", ".config/gh")


class PrivateFolders(NamedTuple):
    """They hold secrets, or code that the host runs. All are without links."""

    user_home: Path  # private itself, though projects lie below it
    whole: Sequence[Path]  # private with all that is below them
    of_skills: Sequence[Path]  # those of them from which a stand-in is called

    @classmethod
    def of(cls, targets: Collection[Target]) -> Self:
        of_skills = [real(folder) for target in targets for folder in (target.skills, Store(target.home).root)]
        credentials = [Path.home() / name for name in _CREDENTIALS]
        others = [cache_root(), *_installation(), *credentials, *(target.root for target in targets)]
        return cls(real(Path.home()), [*map(real, others), *of_skills], of_skills)

    def around(self, path: Path) -> Path | None:
        """The private directory that `path` is, or lies in."""
        return next((folder for folder in self.whole if _lies_in(path, folder)), None)

    def below(self, folder: Path) -> list[Path]:
        """The outermost ones that exist there."""
        found = {path for path in (self.user_home, *self.whole) if path.is_relative_to(folder) and path.is_dir()}
        return sorted(path for path in found if found.isdisjoint(path.parents))


def _installation() -> list[Path]:
    """They may lie in the project, and an agent runs us and the stand-ins from them unasked."""
    environments = [sys.prefix if sys.prefix != sys.base_prefix else None, os.environ.get("VIRTUAL_ENV")]
    return [Path(__file__).parents[2], *map(Path, filter(None, environments))]


def _lies_in(path: Path, folder: Path) -> bool:
    """Without regard to case, since on macOS `.SSH` is `.ssh`."""
    return Path(str(path).casefold()).is_relative_to(str(folder).casefold())
