"""Which folder of a host `capture` takes, and which installed version it is an edit of."""

import calendar
import os
import time
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.hermes.home import Home
from reconciler.host.generations import generation_file, generation_numbers, read_generation
from reconciler.host.observe import observe
from reconciler.host.rescue import Rescue
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.litter import matches
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE
from reconciler.plan.inputs import Stranger
from reconciler.storage.folders import scan


class Source(NamedTuple):
    kind: Literal["live", "rescued", "unmanaged"]
    folder: Path
    base: Installed | None  # what we had installed there; None when its origin is unknown
    stranger: Stranger | None  # whoever holds the name on the host, if we do not


def find_source(home: Home, inventory: Inventory, name: str, rescued: str | None) -> Source:
    """The rescued edit that is asked for; else what is live and not ours; else the newest rescued edit."""
    record, strangers = inventory.skills.get(name), observe(home, inventory).strangers
    stranger = None if record else _namesake(name, strangers)
    edits = [e.path for e in Rescue(home).entries() if e.name == name and (e.path / SKILL_FILE).is_file()]
    if rescued is None:
        live = record and scan(home.skills / record.folder)
        if record and live and not matches(live, record.files):
            return Source("live", (home.skills / record.folder).resolve(), record, None)
        if stranger:
            return Source("unmanaged", (home.skills / stranger.folder).resolve(), None, stranger)
    if not edits:
        raise _nothing_to_capture(home, name, rescued, [*inventory.skills, *(s.name for s in strangers)])
    folder = _chosen(edits, rescued)
    return Source("rescued", folder.resolve(), _installed_when(home, name, _rescue_time(folder)), stranger)


def _namesake(name: str, strangers: tuple[Stranger, ...]) -> Stranger | None:
    found = [stranger for stranger in strangers if stranger.name == name]
    if len(found) > 1:
        message = f"several skills are called '{name}': {some([stranger.folder for stranger in found])}"
        raise InputError("ambiguous", message, "Rename or move all but one.")
    if found and os.path.isabs(found[0].folder):
        message = f"'{name}' is at {found[0].folder}, outside the home, where no apply can take its place"
        raise InputError("unusable_skill", message, "Move it into the home's skills folder first.")
    return found[0] if found else None


def _chosen(edits: list[Path], wanted: str | None) -> Path:
    if wanted in (None, "newest"):
        return edits[-1]
    for edit in edits:
        if edit.name == Path(wanted or "").name:
            return edit
    times = some([edit.name for edit in reversed(edits)], 10)
    raise InputError("not_found", f"no edit was rescued as {wanted}", f"Newest first, there are {times}.")


def _nothing_to_capture(home: Home, name: str, rescued: str | None, known: list[str]) -> InputError:
    if name not in known:
        remedy = did_you_mean(name, known, "`reconcile status` lists the skills there.")
        return InputError("not_found", f"{home.root} has no skill called '{name}'", remedy)
    if rescued:
        return InputError("not_found", f"no edit of '{name}' was rescued", "Leave --rescued out.")
    message = f"'{name}' was not edited on this host, and no edit of it was rescued"
    return InputError("not_found", message, "`reconcile status` lists what has drifted.")


def _rescue_time(folder: Path) -> float:
    try:
        second = calendar.timegm(time.strptime(folder.name.partition("-")[0], "%Y%m%dT%H%M%SZ"))
    except ValueError:
        return 0  # we did not put it there
    return _within(second, os.lstat(folder).st_ctime)


def _installed_when(home: Home, name: str, moment: float) -> Installed | None:
    """An apply records its generation after its rescues, so the one before that moment held the skill."""
    for generation in filter(None, (read_generation(home, n) for n in reversed(generation_numbers(home)))):
        if _within(generation.time, generation_file(home, generation.number).stat().st_mtime) < moment:
            return generation.inventory.skills.get(name)
    return None


def _within(second: int, exact: float) -> float:
    """Our records count whole seconds. A file's time orders the events of one, unless a copy has reset it."""
    return exact if second - 1 < exact < second + 2 else second
