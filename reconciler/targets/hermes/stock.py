"""Hermes's stock skills, which its manifest lists with a hash of what it copied."""

import hashlib
import re
from pathlib import Path

from reconciler.model.litter import is_litter

_MD5 = re.compile(r"[0-9a-f]{32}")


def is_edited(folder: Path, recorded: str) -> bool:
    """False where the manifest has no hash. What a run or a file browser leaves behind is no edit."""
    if not _MD5.fullmatch(recorded):
        return False
    files = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    without_litter = [file for file in files if not is_litter(file.as_posix())]
    return all(_hash_of(folder, listed) != recorded for listed in (files, without_litter))


def _hash_of(folder: Path, files: list[Path]) -> str:
    digest = hashlib.md5(usedforsecurity=False)
    for file in files:
        digest.update(bytes(file))
        digest.update((folder / file).read_bytes())
    return digest.hexdigest()
