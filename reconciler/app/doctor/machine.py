"""Checks of the machine: its programs, its directories and its file system."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from reconciler.app.doctor.checks import Cause, Result, ok, problem, warning
from reconciler.git import run_git
from reconciler.hermes.home import Home
from reconciler.host.inventory import read_inventory
from reconciler.host.staging import staging_places, usable_place
from reconciler.host.targets import recorded_targets
from reconciler.kinds.registry import tree_kind
from reconciler.model.address import HOME, SKILL
from reconciler.model.errors import DegradedError
from reconciler.storage.cache import cache_root
from reconciler.storage.files import nearest_existing
from reconciler.storage.folders import exchange
from reconciler.targets.registry import home_target

_GIT_WITH_SSH_SIGNATURES = (2, 34)
_ENGINE_SECONDS = 10


def git() -> Iterator[Result]:
    version = run_git(Path("/"), "--version").decode(errors="replace").strip()
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < _GIT_WITH_SSH_SIGNATURES:
        yield warning(f"{version} cannot verify SSH signatures", "Install Git 2.34 or later.")
    else:
        yield ok(version)


def folders(home: Home) -> Iterator[Result]:
    for folder in dict.fromkeys(map(nearest_existing, (home.root, home.skills, home.ours))):
        if why := _unusable(folder):
            cause: Cause = "degraded" if folder.is_dir() else "input"
            yield problem(cause, f"{folder} {why}", "Run as the user of Hermes, or correct --home.")
        elif not folder.is_relative_to(home.root):
            yield ok(f"{home.root} is not there yet; the first apply creates it")
        elif folder.stat().st_mode & stat.S_IWOTH:
            yield warning(f"every user can write {folder}", "Take that away with `chmod o-w`.")
        elif folder.stat().st_uid != os.geteuid():
            remedy = "Run as that user, or Hermes may be unable to read what is installed."
            yield warning(f"{folder} belongs to user {folder.stat().st_uid}", remedy)
        elif folder == home.root:
            yield ok(f"{folder} is this user's, and writable")


def targets(home: Home) -> Iterator[Result]:
    """Those beside the home, as of the last apply."""
    for name, target in recorded_targets(home.store, read_inventory(home.store)).items():
        folder = nearest_existing(target.skills)
        if name == HOME:
            continue
        if why := _unusable(folder):
            yield problem("degraded", f"{name} needs {folder}, which {why}", "Correct that, or drop the target.")
        else:
            yield ok(f"{name} has its skills in {target.skills}, which can be written")


def swap(home: Home) -> Iterator[Result]:
    """Tried in a scratch directory of the same file system, since the home is not to be written."""
    device = nearest_existing(home.skills).stat().st_dev
    stagings = staging_places(tree_kind(SKILL), home_target(home.root))
    if (staging := usable_place(stagings, home.skills)) != stagings[0]:
        if why := _unusable(nearest_existing(staging)):
            yield problem("degraded", f"skills are staged in {nearest_existing(staging)}, which {why}", "Correct that.")
        else:
            yield ok(
                f"the skills have a file system of their own, so they are staged in {staging.relative_to(home.root)}"
            )
    places = (Path(tempfile.gettempdir()), cache_root(), Path("/var/tmp"))
    place = next((p for p in places if not _unusable(p) and p.stat().st_dev == device), None)
    if place is None:
        message = "could not check for atomic swaps: no scratch directory is on the file system of the skills"
        yield warning(message, "Point TMPDIR at a directory there, and run this again.")
        return
    with tempfile.TemporaryDirectory(dir=place) as scratch:
        atomic = exchange(Path(tempfile.mkdtemp(dir=scratch)), Path(tempfile.mkdtemp(dir=scratch)))
    if atomic:
        yield ok("the file system swaps two directories in one step")
    else:
        message = "the file system has no atomic swap, so a skill is absent for an instant when it changes"
        yield warning(message, "Keep the home on a local file system such as ext4, XFS or APFS.")


def cache() -> Iterator[Result]:
    folder = nearest_existing(cache_root())
    if why := _unusable(folder):
        yield problem("degraded", f"{folder} {why}", "Point XDG_CACHE_HOME at a directory that you can write.")
    else:
        yield ok(f"{cache_root()} can be written")


def container_engine(needed_by: str) -> Iterator[Result]:
    """The one that `run` would use."""
    from reconciler.containers.engine import engine_address, engine_info
    from reconciler.containers.limits import LIMITS_REMEDY, is_rootless, unsupported_limits

    try:
        info = engine_info(_ENGINE_SECONDS)
    except DegradedError as error:
        yield problem("degraded", f"{error}, so the scripts of {needed_by} cannot run", error.faults[0].remedy)
        return
    yield ok(f"a {'rootless ' if is_rootless(info) else ''}container engine answers at {engine_address()}")
    if unsupported := unsupported_limits(info):
        yield warning(f"the container engine cannot limit a script's {' or '.join(unsupported)}", LIMITS_REMEDY)


def program(needed_by: str) -> Iterator[Result]:
    """For stand-ins that must find it on PATH. Ours says little of an agent's, whose shell may reset it."""
    message, remedy = f"the stand-ins of {needed_by} do not know where `reconcile` is", "Run `reconcile --apply`."
    if shutil.which("reconcile"):
        yield warning(f"{message}, and an agent's PATH may lack it", remedy)
    else:
        yield problem("degraded", f"{message}, and it is not on PATH", remedy)


def _unusable(folder: Path) -> str:
    if not folder.is_dir():
        return "is not a directory"
    return "" if os.access(folder, os.R_OK | os.W_OK | os.X_OK) else "cannot be written by this user"
