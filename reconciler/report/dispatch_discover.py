"""What `discover` found, as text and as JSON."""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from reconciler.app.discover import Discovery
from reconciler.dispatch.finding.hits import Hit
from reconciler.model.address import MCP_SERVER
from reconciler.model.spec import LOCAL, Tier
from reconciler.report.lines import Line, column_width
from reconciler.report.parts import tier_text, warning_lines
from reconciler.sources.catalogue import DEPRECATED

NOTHING_MATCHED = "Nothing matched the task."
_NOTHING_SURE = "Nothing matched the task for sure."
_DESCRIPTION_WIDTH = 150
_PLACES = {
    "installed": "local, installed",
    "vault": "local, in the vault",
    "unmanaged": "local, not managed",
    "index": "needs vet",
    "snapshot": "listed in a snapshot only",
}


def tier_number(tier: Tier, sandboxed: bool) -> int:
    return 3 if sandboxed else 1 if tier == LOCAL else 2


def discovery_data(discovery: Discovery) -> dict[str, Any]:
    return {
        "task": discovery.task,
        "count": len(discovery.hits),
        "candidates": [_hit_data(hit) for hit in discovery.hits],
        "related": [_hit_data(hit) for hit in discovery.related],
        "model": discovery.model,
        "words_alone": discovery.why_words_alone or None,
        "hints": list(discovery.hints),
        "warnings": list(discovery.warnings),
        "note": None if discovery.hits else _NOTHING_SURE if discovery.related else NOTHING_MATCHED,
    }


def _hit_data(hit: Hit) -> dict[str, Any]:
    data = {
        "name": hit.entry.name,
        "score": hit.score,
        "trust": hit.tier.name,
        "tier": tier_number(hit.tier, hit.sandboxed),
        "sandbox_code": hit.sandboxed,
        "repo": hit.url,
        "identifier": hit.identifier,
        "source_org": hit.source_org,
        "description": hit.entry.description,
        "local": hit.local,
        "location": hit.location,
    }
    if hit.location != "registry":
        return data
    del data["tier"], data["sandbox_code"]  # whether a server runs in a container depends on its entry
    return data | {
        "kind": MCP_SERVER,
        "version": hit.entry.version,
        "deprecated": hit.entry.status == DEPRECATED,
        "add_command": _add_command(hit),
    }


def _add_command(hit: Hit) -> str:
    return f"reconcile add {quote(hit.identifier)}"


def _facts(hit: Hit) -> str:
    if hit.location != "registry":
        return f"{tier_text(hit.tier.name, sandboxed=hit.sandboxed)} ({_PLACES[hit.location]})"
    remark = ", deprecated" if hit.entry.status == DEPRECATED else ""
    return f"{hit.entry.version} (MCP server{remark})"


def discovery_lines(discovery: Discovery) -> Iterator[Line]:
    width = column_width(hit.identifier for hit in (*discovery.hits, *discovery.related))
    for hit in discovery.hits:
        yield from _hit_lines(hit, width)
    if not discovery.hits:
        yield Line(_NOTHING_SURE if discovery.related else NOTHING_MATCHED)
    if discovery.related:
        yield Line("Related:")
    for hit in discovery.related:
        yield from _hit_lines(hit, width)
    if discovery.hints:
        yield Line(f"Hints from the project: {', '.join(discovery.hints)}", "quiet")
    if discovery.why_words_alone:
        yield Line(f"Searched by words alone: {discovery.why_words_alone}.", "quiet")
    yield from warning_lines(discovery.warnings)


def _hit_lines(hit: Hit, width: int) -> Iterator[Line]:
    yield Line(f"{hit.score:6.2f}  {hit.identifier:{width}}  {_facts(hit)}", "good" if hit.local else "plain")
    description = hit.entry.description
    if len(description) > _DESCRIPTION_WIDTH:
        description = f"{description[:_DESCRIPTION_WIDTH]}…"
    yield Line(f"{'':8}{description}", "quiet")
    if hit.location == "registry":
        yield Line(f"{'':8}Declare it: {_add_command(hit)}", "quiet")
