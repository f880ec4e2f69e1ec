"""Which directory of a host `capture` takes, and which installed version it is an edit of."""

import calendar
import os
import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.hermes.home import Home
from reconciler.host.generations import generation_file, generation_numbers, read_generation
from reconciler.host.observe import observe
from reconciler.host.rescue import Rescue, Rescued, filed_as
from reconciler.host.targets import recorded_targets
from reconciler.model.address import HOME, SKILL, Address
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.litter import matches
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE
from reconciler.plan.target import Stranger, Target
from reconciler.storage.folders import scan


class EditSource(NamedTuple):
    kind: Literal["live", "rescued", "unmanaged"]
    folder: Path
    base: Installed | None  # what we had installed there; None when its origin is unknown
    stranger: Stranger | None  # whoever holds the name on the target, if we do not
    target: str = HOME


Source = EditSource  # its name in the library API


def find_source(
    home: Home,
    inventory: Inventory,
    name: str,
    rescued: str | None,
    targets: Mapping[str, Target] | None = None,
    only: str | None = None,
) -> EditSource:
    """The rescued edit that is asked for; else what is live and not as we installed it; else the newest rescued edit.

    `targets` default to the inventory's. `only` names one, which may have gone since its edit was rescued.
    """
    targets = targets or recorded_targets(home.store, inventory)
    targets = {name: target for name, target in targets.items() if only in (None, name)}
    strangers = observe(targets, inventory).unmanaged_skills
    namesakes = {}
    for target in targets:
        if Address(target, SKILL, name) not in inventory.trees:
            namesakes[target] = _namesake(name, [stranger for stranger in strangers if stranger.target == target])
    if rescued is None:
        live = [_live(target, inventory, name, namesakes.get(target.name)) for target in targets.values()]
        if found := list(filter(None, live)):
            return _only(name, found)
    edits = [edit for edit in _rescued_edits(home, name) if only in (None, edit.target)]
    if not edits:
        known = [*(address.name for address in inventory.trees), *(stranger.name for stranger in strangers)]
        raise _nothing_to_capture(home, name, rescued, known)
    newest_of_each = {edit.target: edit for edit in edits}.values()
    chosen = [chosen_rescue(edits, rescued)] if rescued else newest_of_each
    return _only(name, [_rescued(home, edit, namesakes.get(edit.target)) for edit in chosen])


def is_on_host(home: Home, inventory: Inventory, targets: Mapping[str, Target], name: str) -> bool:
    """Whether a managed, unmanaged or rescued skill has exactly that name."""
    if any(address.name == name for address in inventory.trees) or _rescued_edits(home, name):
        return True
    return any(stranger.name == name for stranger in observe(targets, inventory).unmanaged_skills)


def _rescued_edits(home: Home, name: str) -> list[Rescued]:
    """rescue/ spells a slash as an underscore and cuts a long name, so there the frontmatter tells whose it is."""
    edits = []
    for edit in Rescue(home.store).entries():
        file = edit.path / SKILL_FILE
        if filed_as(name) != edit.name or not file.is_file():
            continue
        called = parse_frontmatter(file.read_bytes()).name or name
        if called == name or filed_as(called) != edit.name:
            edits.append(edit._replace(name=name))
    return edits


def _rescued(home: Home, edit: Rescued, stranger: Stranger | None) -> EditSource:
    base = _installed_when(home, Address(edit.target, SKILL, edit.name), _rescue_time(edit.path))
    return EditSource("rescued", edit.path.resolve(), base, stranger, edit.target)


def _live(target: Target, inventory: Inventory, name: str, stranger: Stranger | None) -> EditSource | None:
    if record := inventory.trees.get(Address(target.name, SKILL, name)):
        files = scan(target.skills / record.folder)
        if files and not matches(files, record.files):
            return EditSource("live", (target.skills / record.folder).resolve(), record, None, target.name)
    if stranger:
        return EditSource("unmanaged", (target.skills / stranger.folder).resolve(), None, stranger, target.name)
    return None


def _only(name: str, found: Sequence[EditSource]) -> EditSource:
    """An edit of what we installed goes before an unmanaged namesake on another target."""
    first, *others = [source for source in found if source.kind == "live"] or found
    if any(scan(other.folder) != scan(first.folder) for other in others):
        message = f"'{name}' differs between the targets {some([source.target for source in (first, *others)])}"
        raise InputError("ambiguous", message, f"Choose one, as in --target {first.target}")
    return first


def _namesake(name: str, strangers: Sequence[Stranger]) -> Stranger | None:
    found = [stranger for stranger in strangers if stranger.name == name]
    if len(found) > 1:
        message = f"several skills are called '{name}': {some([stranger.folder for stranger in found])}"
        raise InputError("ambiguous", message, "Rename or move all but one.")
    if found and os.path.isabs(found[0].folder):
        message = f"'{name}' is at {found[0].folder}, outside the home, where no apply can take its place"
        raise InputError("unusable_skill", message, "Move it into the home's skills directory first.")
    return found[0] if found else None


def chosen_rescue(edits: list[Rescued], wanted: str) -> Rescued:
    if wanted == "newest":
        return edits[-1]
    for edit in edits:
        if edit.path.name == Path(wanted).name:
            return edit
    times = some([edit.path.name for edit in reversed(edits)], 10)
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
        second = calendar.timegm(time.strptime(re.split("[-@]", folder.name)[0], "%Y%m%dT%H%M%SZ"))
    except ValueError:
        return 0  # we did not put it there
    return _within(second, os.lstat(folder).st_ctime)


def _installed_when(home: Home, address: Address, moment: float) -> Installed | None:
    """An apply records its generation after its rescues, so the one before that moment held the skill."""
    for generation in filter(None, (read_generation(home.store, n) for n in reversed(generation_numbers(home.store)))):
        if _within(generation.time, generation_file(home.store, generation.number).stat().st_mtime) < moment:
            return generation.inventory.trees.get(address)
    return None


def _within(second: int, exact: float) -> float:
    """Our records count whole seconds. A file's time orders the events of one, unless a copy has reset it."""
    return exact if second - 1 < exact < second + 2 else second
