"""What Git says about a working directory: its commit, whether it differs from it, and what is ignored."""

import os
from pathlib import Path
from typing import NamedTuple

from reconciler.git.process import GitError, run_without_gitpython
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.files import read_if_present, real


class Checkout(NamedTuple):
    revision: str | None = None  # the commit, with `-dirty` when the directory differs from it
    ignored: frozenset[str] = frozenset()  # absolute paths


def repository_root(folder: Path) -> Path | None:
    folder = folder.resolve()
    return next((path for path in (folder, *folder.parents) if os.path.lexists(path / ".git")), None)


def checkout_for_links(folder: Path) -> Path | None:
    """Links within it become copies, as they do in a pin. A repository of dotfiles does not open up the whole home."""
    root = repository_root(folder)
    return None if root is None or real(Path.home()).is_relative_to(root) else root


def inspect_checkout(folder: Path) -> Checkout:
    root = repository_root(folder)
    if root is None:
        return Checkout()
    flags = ("--porcelain=v2", "-z", "--branch", "--no-renames", "--ignored=matching", "--untracked-files=all")
    records = os.fsdecode(run_without_gitpython(folder, "status", *flags, "--", ".")).split("\0")
    commit = next(r.split()[2] for r in records if r.startswith("# branch.oid "))
    dirty = any(record and record[0] not in "#!" for record in records)
    here, ignored = folder.resolve(), frozenset(str(root / r[2:]) for r in records if r.startswith("! "))
    if commit == "(initial)" or any(str(path) in ignored for path in (here, *here.parents)):
        return Checkout(None, ignored)
    return Checkout(f"{commit}-dirty" if dirty else commit, ignored)


def revision_of(folder: Path, content: str) -> str | None:
    """The directory's revision, without starting Git while HEAD and the key of its `content` stay the same."""
    root = repository_root(folder)
    if root is None:
        return None
    head = _head_files(root / ".git")
    entry = cache_root() / "revisions" / key_of(str(folder.resolve()), content, *head)
    if head and (known := recall(entry, list)):
        return str(known[0]) if known[0] else None
    try:
        revision = inspect_checkout(folder).revision
    except GitError:
        return None  # the revision is only a label; the files themselves were read
    remember(entry, [revision])
    return revision


def _head_files(git_dir: Path) -> list[bytes]:
    """Bytes that change whenever HEAD moves, or nothing for a layout that only Git should read."""
    if not git_dir.is_dir() or (git_dir / "reftable").exists():
        return []
    head = read_if_present(git_dir / "HEAD") or b""
    if not head.startswith(b"ref: "):
        return [head]
    loose = read_if_present(git_dir / os.fsdecode(head[5:].strip()))
    return [head, loose or read_if_present(git_dir / "packed-refs") or b""]
