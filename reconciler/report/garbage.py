"""What `gc` drops, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from reconciler.app.gc import Garbage
from reconciler.app.gc_cache import CacheGarbage
from reconciler.model.text import count
from reconciler.model.tree import short
from reconciler.report.ad_hoc_removal import ad_hoc_entry_data, ad_hoc_entry_line
from reconciler.report.lines import Line
from reconciler.report.parts import show_path, warning_lines


def garbage_data(garbage: Garbage, *, collected: bool) -> dict[str, Any]:
    return garbage._asdict() | {
        "rescued": [str(path) for _, path in garbage.rescued],
        "cache": {field: list(map(str, items)) for field, items in garbage.cache._asdict().items()},
        "ad_hoc": [ad_hoc_entry_data(entry) for entry in garbage.ad_hoc],
        "baselines": list(map(str, garbage.baselines)),
        "collected": collected,
    }


def garbage_lines(garbage: Garbage, *, collected: bool) -> Iterator[Line]:
    yield from map(ad_hoc_entry_line, garbage.ad_hoc)
    yield from (Line(f"  - vault entry {short(digest)}", "bad") for digest in garbage.vault)
    yield from (Line(f"  - {show_path(path)}", "bad") for _, path in garbage.rescued)
    parts = [
        count(len(garbage.generations), "generation"),
        count(len(garbage.vault), "vault entry", "vault entries"),
        count(len(garbage.rescued), "rescued edit"),
    ]
    if garbage.ad_hoc:
        parts.append(count(len(garbage.ad_hoc), "unused ad hoc entry", "unused ad hoc entries"))
    if garbage.tasks:
        parts.append(count(garbage.tasks, "old task"))
    if garbage.baselines:
        parts.append(count(len(garbage.baselines), "worker's baseline", "workers' baselines"))
    yield Line(f"{'Dropped' if collected else 'Would drop'} {', '.join(parts)}.", "heading")
    if garbage.rescued_kept:
        yield Line(f"Kept {count(garbage.rescued_kept, 'rescued edit')}; --rescued drops those too.")
    yield from _cache_lines(garbage.cache, collected=collected)
    yield from warning_lines(garbage.warnings)


def _cache_lines(cache: CacheGarbage, *, collected: bool) -> Iterator[Line]:
    parts = [
        count(len(cache.entries), "unused entry", "unused entries"),
        count(len(cache.mirrors), "unused mirror"),
        count(len(cache.leftovers), "leftover of a fetch", "leftovers of fetches"),
    ]
    drop, repack = ("dropped", "repacked") if collected else ("would drop", "would repack")
    if cache.entries or cache.mirrors or cache.leftovers:
        yield Line(f"Cache: {drop} {', '.join(parts)}.")
    if cache.repacked:
        yield Line(f"Cache: {repack} {count(len(cache.repacked), 'mirror')}.")
    yield from warning_lines([f"not tidied: {reason}" for reason in cache.skipped])
