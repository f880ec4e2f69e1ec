"""`gc`: dropping old tasks, unused ad hoc skills and what no recent generation needs, and tidying the cache."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.ad_hoc_removal import AdHocEntry, ad_hoc_entries, drop_entries, unused_entries
from reconciler.app.gc_cache import CacheGarbage, find_cache_garbage, tidy_cache
from reconciler.app.gc_tasks import collect_task_garbage, find_task_garbage
from reconciler.app.reconcile import open_inventory
from reconciler.git.upkeep import location_of, mirror_path
from reconciler.hermes.home import Home
from reconciler.host.ad_hoc import read_ad_hoc
from reconciler.host.applied import read_applied
from reconciler.host.generations import generation_file, generation_numbers, read_generation
from reconciler.host.inventory import store_lock
from reconciler.host.ledger import begin_ledger
from reconciler.host.recovery import current_inventory
from reconciler.host.rescue import Rescue, Rescued
from reconciler.host.vault import Vault
from reconciler.model.names import folder_name
from reconciler.storage.folders import delete

DEFAULT_KEEP = 10
UNUSED_SECONDS = 30 * 24 * 60 * 60
TASK_SECONDS = 90 * 24 * 60 * 60


class Garbage(NamedTuple):
    generations: Sequence[int] = ()
    vault: Sequence[str] = ()  # digests
    rescued: Sequence[Rescued] = ()
    rescued_kept: int = 0
    cache: CacheGarbage = CacheGarbage()
    ad_hoc: Sequence[AdHocEntry] = ()
    warnings: Sequence[str] = ()
    tasks: int = 0
    baselines: Sequence[Path] = ()


def find_garbage(
    home_folder: Path | str | None = None,
    keep: int = DEFAULT_KEEP,
    *,
    rescued: bool = False,
    unused_for: float = UNUSED_SECONDS,
    keep_tasks: float = TASK_SECONDS,
) -> Garbage:
    """A record that cannot be read raises: what it needs is unknown, so nothing counts as unused."""
    home = Home.locate(home_folder)
    garbage = _find_in_home(home, keep, unused_for, rescued=rescued)
    tasks, baselines = find_task_garbage(home, keep_tasks)
    return garbage._replace(cache=find_cache_garbage(_declared_mirrors(home)), tasks=tasks, baselines=baselines)


def collect_garbage(
    home_folder: Path | str | None = None,
    keep: int = DEFAULT_KEEP,
    *,
    rescued: bool = False,
    unused_for: float = UNUSED_SECONDS,
    keep_tasks: float = TASK_SECONDS,
) -> Garbage:
    """The cache is tidied outside the store's lock, so that a long repack delays no revocation."""
    home = Home.locate(home_folder)
    garbage = _collect_in_home(home, keep, unused_for, rescued=rescued)
    tasks, baselines = collect_task_garbage(home, keep_tasks)
    return garbage._replace(cache=tidy_cache(_declared_mirrors(home)), tasks=tasks, baselines=baselines)


def _declared_mirrors(home: Home) -> set[Path]:
    applied = read_applied(home.store)
    if applied is None:
        return set()
    urls = [index.url for index in applied.desired.indexes.values() if index.url]
    urls += [pin.url for pin in applied.lock.values()]
    urls += [tip.pin.spec.url for tip in applied.tips]
    return {mirror_path(applied.source), *(mirror_path(location_of(url, applied.base)) for url in urls)}


def _find_in_home(home: Home, keep: int, unused_for: float, *, rescued: bool) -> Garbage:
    numbers, inventory = generation_numbers(home.store), current_inventory(home.store)
    old = [number for number in numbers[:-keep] if number != inventory.restoring]
    needed = {skill.digest for skill in inventory.trees.values()}
    for number in sorted(set(numbers).difference(old)):
        if generation := read_generation(home.store, number):
            needed |= {skill.digest for skill in generation.inventory.trees.values()}
    ad_hoc = unused_entries(home, unused_for)
    dropped = {entry.name for entry in ad_hoc}
    needed |= {skill.pin.digest for name, skill in read_ad_hoc(home.store).items() if name not in dropped}
    if applied := read_applied(home.store):
        needed |= {*applied.local.values(), *(pin.digest for pin in applied.lock.values())}
    unused = [digest for digest in Vault(home.store).digests() if digest not in needed]
    edits = Rescue(home.store).entries()
    garbage = Garbage(generations=old, vault=unused, ad_hoc=ad_hoc)
    return garbage._replace(rescued=edits) if rescued else garbage._replace(rescued_kept=len(edits))


def _collect_in_home(home: Home, keep: int, unused_for: float, *, rescued: bool) -> Garbage:
    if not home.ours.exists():
        return Garbage()
    with store_lock(home.store):
        garbage = _find_in_home(home, keep, unused_for, rescued=rescued)
        inventory, _ = open_inventory(home, Rescue(home.store))
        if ad_hoc_entries(home):
            begin_ledger(home.store)
        warnings = drop_entries(garbage.ad_hoc, home, reason="gc found it unused")
        usable = set(map(folder_name, [*(address.name for address in inventory.trees), *read_ad_hoc(home.store)]))
        for copy in home.injected.glob("*"):
            if copy.name not in usable:
                delete(copy)
        for number in garbage.generations:
            generation_file(home.store, number).unlink()
        if garbage.vault:
            Vault(home.store).discard(garbage.vault)
        for entry in garbage.rescued:
            delete(entry.path)
            if not any(entry.path.parent.iterdir()):
                entry.path.parent.rmdir()
        return garbage._replace(warnings=warnings)
