"""Audit the skills in some directories."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.git.checkout import checkout_for_links
from reconciler.host.inspections import Rules, inspect_all
from reconciler.host.intake import in_batches
from reconciler.model.errors import InputError, Place
from reconciler.model.findings import Audit, Finding
from reconciler.model.progress import tracked
from reconciler.model.text import printable
from reconciler.model.tree import SKILL_FILE, Tree
from reconciler.plan.candidates import Inspection
from reconciler.sources.folder import read_folder


class Audited(NamedTuple):
    name: str
    path: str  # of the directory, spelled as it was given
    digest: str | None  # None for a refused tree
    audit: Audit


def audit_paths(paths: Sequence[Path], jobs: int = 1, state_folder: str | Path | None = None) -> list[Audited]:
    """One result for each directory with a SKILL.md at or below the paths. `state_folder` adds that state's rules."""
    rules = _rules_of(state_folder)
    folders: dict[str, Path] = {}
    for path in paths:
        found = sorted(_skill_folders(path))
        if not found:
            remedy = "Give a skill's directory, or a directory that holds skills."
            raise InputError("no_skills", f"there is no {SKILL_FILE} here or below", remedy, Place(str(path)))
        for folder in found:
            folders.setdefault(os.path.realpath(folder), folder)
    results: dict[Path, Audited] = {}

    def readable() -> Iterator[tuple[Path, Tree]]:
        for folder in tracked(folders.values(), "Reading", _name_of):
            try:
                yield folder, read_folder(_name_of(folder), folder, within=checkout_for_links(folder))
            except InputError as error:
                refusal = Finding("refused-tree", "FAIL", SKILL_FILE, 1, printable(str(error)), signature="no-tree")
                results[folder] = Audited(_name_of(folder), str(folder), None, Audit((refusal,)))

    for batch in in_batches(readable(), lambda read: read[1].size):
        for (folder, tree), inspection in zip(
            batch, inspect_all([tree for _, tree in batch], jobs, rules=rules), strict=True
        ):
            results[folder] = _audited(folder, tree, inspection)
    return [results[folder] for folder in folders.values()]


def _rules_of(state_folder: str | Path | None) -> Rules | None:
    if state_folder is None:
        return None
    from reconciler.app.asking import state_to_ask

    return state_to_ask(state_folder).desired.rules


def _name_of(folder: Path) -> str:
    return Path(os.path.abspath(folder)).name


def _audited(folder: Path, tree: Tree, inspection: Inspection) -> Audited:
    folder_name, result = _name_of(folder), inspection.whole_audit
    name = inspection.name or folder_name
    if name != folder_name:
        message = printable(f"its name '{name[:100]}' differs from its directory's, '{folder_name}'")
        result = result._replace(
            lint=(Finding("format", "INFO", SKILL_FILE, 1, message, signature="name-differs"), *result.lint)
        )
    return Audited(name, str(folder), tree.digest, result)


def _skill_folders(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise InputError("not_found", "there is no such directory", "Check the path.", Place(str(path)))
    if path.name == SKILL_FILE and path.is_file():
        yield path.parent
    if not path.is_dir():
        return
    for folder, subfolders, files in os.walk(path, onerror=_refuse_unreadable):
        subfolders[:] = [name for name in subfolders if name != ".git"]
        if SKILL_FILE in files:
            yield Path(folder)
        # Hermes loads a skill through a link to its directory. Links are followed no further than that.
        links = (Path(folder, name) for name in subfolders if os.path.islink(os.path.join(folder, name)))
        if SKILL_FILE not in files:
            yield from (link for link in links if os.path.isfile(link / SKILL_FILE))


def _refuse_unreadable(error: OSError) -> None:
    message = f"this directory cannot be searched for skills: {error.strerror}"
    raise InputError("unreadable", message, "Check its permissions.", Place(str(error.filename)))
