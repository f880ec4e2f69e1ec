"""Taking ad hoc skills off a host, by name or because they are unused. It needs no desired state and no network."""

import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.inject import injected_copy
from reconciler.hermes.home import Home
from reconciler.host import ad_hoc
from reconciler.host.inventory import store_lock
from reconciler.host.last_use import last_uses
from reconciler.host.ledger import LedgerEntry, append_to_ledger
from reconciler.host.recovery import current_inventory
from reconciler.model.address import SKILL
from reconciler.model.errors import Fault, InputError, did_you_mean
from reconciler.storage.folders import delete


class AdHocEntry(NamedTuple):
    name: str
    index_name: str
    digest: str
    awaiting: bool  # it awaits confirmation, and is not in the vault


class AdHocRemoval(NamedTuple):
    removed: Sequence[AdHocEntry]
    warnings: Sequence[str]


def remove_ad_hoc(names: Sequence[str], home_folder: Path | str | None = None) -> AdHocRemoval:
    """Each name is NAME or INDEX/NAME. All go, or none does. Their trees stay in the vault until `gc`."""
    home = Home.locate(home_folder)
    _entries_named(names, home)  # so that a wrong name creates no store
    with store_lock(home.store):
        entries = _entries_named(names, home)
        return AdHocRemoval(removed=entries, warnings=drop_entries(entries, home, reason=""))


def ad_hoc_entries(home: Home) -> list[AdHocEntry]:
    """A name has two when a newer version awaits confirmation."""
    records = ((ad_hoc.read_ad_hoc(home.store), False), (ad_hoc.read_awaiting(home.store), True))
    return sorted(
        AdHocEntry(name=skill.name, index_name=skill.index_name, digest=skill.pin.digest, awaiting=awaiting)
        for skills, awaiting in records
        for skill in skills.values()
    )


def unused_entries(home: Home, seconds: float) -> list[AdHocEntry]:
    entries = ad_hoc_entries(home)
    uses = last_uses(home.store, [(entry.name, entry.digest) for entry in entries])
    return [entry for entry in entries if uses[entry.name] < time.time() - seconds]


def drop_entries(entries: Sequence[AdHocEntry], home: Home, *, reason: str) -> list[str]:
    """The caller holds the store's lock. Returns warnings."""
    vaulted = {entry.name for entry in entries if not entry.awaiting}
    if awaited := {entry.name for entry in entries if entry.awaiting}:
        awaiting = ad_hoc.read_awaiting(home.store)
        ad_hoc.write_awaiting(home.store, {name: skill for name, skill in awaiting.items() if name not in awaited})
    if vaulted:
        kept = {name: skill for name, skill in ad_hoc.read_ad_hoc(home.store).items() if name not in vaulted}
        ad_hoc.write_ad_hoc(home.store, kept)
        _delete_injected(vaulted, home, in_use={*kept, *_installed(home)})
    records = (LedgerEntry("remove", entry.name, entry.digest, outcome="removed", detail=reason) for entry in entries)
    return list(dict.fromkeys(filter(None, (append_to_ledger(home.store, record) for record in records))))


def _delete_injected(names: Collection[str], home: Home, in_use: Collection[str]) -> None:
    """The directory of `release-notes` also holds that of `Release Notes`."""
    needed = {injected_copy(home, name).parent for name in in_use}
    for folder in {injected_copy(home, name).parent for name in names} - needed:
        if needed.isdisjoint(folder.glob("*")):
            delete(folder)
            continue
        for path in set(folder.glob("*")) - needed:
            delete(path)


def _entries_named(words: Sequence[str], home: Home) -> list[AdHocEntry]:
    entries = ad_hoc_entries(home)
    matches = {word: _matching(word, entries) for word in words}
    if faults := [_not_ad_hoc(word, entries, home) for word, found in matches.items() if not found]:
        raise InputError.of(faults)
    return list(dict.fromkeys(entry for found in matches.values() for entry in found))


def _matching(word: str, entries: Sequence[AdHocEntry]) -> list[AdHocEntry]:
    by_name = [entry for entry in entries if entry.name == word]
    return by_name or [entry for entry in entries if f"{entry.index_name}/{entry.name}" == word]


def _not_ad_hoc(word: str, entries: Sequence[AdHocEntry], home: Home) -> Fault:
    if word in _installed(home):
        remedy = "Take it out of the desired state with `reconcile remove`, and apply."
        return Fault("usage", f"'{word}' is installed, and not ad hoc", remedy)
    remedy = did_you_mean(word, (entry.name for entry in entries), "`reconcile status` lists the ad hoc skills.")
    return Fault("not_found", f"'{word}' is not an ad hoc skill of this host", remedy)


def _installed(home: Home) -> set[str]:
    return {address.name for address in current_inventory(home.store).trees if address.kind == SKILL}
