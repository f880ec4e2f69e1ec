"""Searching every catalogue for a task."""

import contextlib
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.catalogue_files import Searchable, host_catalogue, index_catalogue
from reconciler.dispatch.finding.hits import Hit, best_hits, server_hits, skill_hits
from reconciler.dispatch.finding.meaning import Meaning, meaning_of
from reconciler.dispatch.finding.query import Query
from reconciler.dispatch.finding.ranking import rank
from reconciler.dispatch.holdings import AD_HOC_FORBIDDEN, ManagedSkill, read_holdings
from reconciler.dispatch.rules import Rules
from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import Place, ReconcilerError
from reconciler.model.text import count, some
from reconciler.sources.catalogue import kind_in
from reconciler.storage.records import DamagedError

T = TypeVar("T")

STALE_DAYS = 7
_SEARCH_ANYWAY = "to look for {} to declare, name a checkout of the state with --state"
_REFRESH = "run `reconcile refresh --confirm`"


class Results(NamedTuple):
    sure: Sequence[Hit]
    related: Sequence[Hit]
    warnings: Sequence[str]
    meaning: Meaning


def search(query: Query, rules: Rules, top: int) -> Results:
    """What cannot be read is left out and named; it stops nothing."""
    warnings: list[str] = []
    holdings = _holdings(rules, warnings)
    searchables = _of_skills(rules, holdings, warnings)

    def results() -> Results:
        catalogues = [each.catalogue for each in searchables]
        meaning = meaning_of(query.task, catalogues)
        hits = skill_hits(rank(catalogues, query, meaning.closeness), searchables, holdings, rules)
        return _results(best_hits(hits, top), warnings, meaning)

    return _read(searchables, results, warnings)


def with_catalogues(rules: Rules, use: Callable[[Sequence[Catalogue]], T]) -> T:
    """Calls `use` with every catalogue that `search` would read."""
    searchables = _of_skills(rules, _holdings(rules, []), [])
    return _read(searchables, lambda: use([each.catalogue for each in searchables]), [])


def search_servers(query: Query, rules: Rules, top: int) -> Results:
    """As `search`, for the MCP servers of the registries."""
    warnings: list[str] = []
    if rules.known and MCP_SERVER not in map(kind_in, rules.desired.indexes.values()):
        warnings.append("no index lists MCP servers; declare one with `type: mcp-registry`")
    searchables = _of_indexes(rules, MCP_SERVER, warnings)
    hits = _read(
        searchables,
        lambda: best_hits(server_hits(rank([each.catalogue for each in searchables], query), searchables, rules), top),
        warnings,
    )
    return _results(hits, warnings, Meaning(why_not="servers are found by their words"))


def _results(hits: Sequence[Hit], warnings: Sequence[str], meaning: Meaning) -> Results:
    return Results([hit for hit in hits if hit.sure], [hit for hit in hits if not hit.sure], warnings, meaning)


def _holdings(rules: Rules, warnings: list[str]) -> Mapping[str, ManagedSkill]:
    try:
        return read_holdings(rules)
    except (ReconcilerError, OSError) as error:
        warnings.append(f"the records of this host were not searched: {error}")
        return {}


def _of_skills(rules: Rules, holdings: Mapping[str, ManagedSkill], warnings: list[str]) -> list[Searchable]:
    return [Searchable(host_catalogue(rules.home, holdings), None), *_of_indexes(rules, SKILL, warnings)]


def _read(searchables: list[Searchable], read: Callable[[], T], warnings: list[str]) -> T:
    """A catalogue that proves damaged is taken out of `searchables`, and `read` is called again. Closes them all."""
    with contextlib.ExitStack() as stack:
        for each in searchables:
            stack.callback(each.catalogue.close)
        while True:
            try:
                return read()
            except DamagedError as error:
                (broken,) = (s for s in searchables if Place(str(s.catalogue.path)) == error.faults[0].place)
                searchables.remove(broken)
                warnings.append(f"{error}, and was not searched; {_REFRESH}")
                with contextlib.suppress(OSError):
                    broken.catalogue.path.unlink()


def _of_indexes(rules: Rules, kind: str, warnings: list[str]) -> list[Searchable]:
    searchables, missing = {}, []
    indexes = [index for index in rules.desired.indexes.values() if kind_in(index) == kind]
    if left := [index.name for index in indexes if not rules.searches(index)]:
        remedy = _SEARCH_ANYWAY.format("a skill" if kind == SKILL else "a server")
        warnings.append(f"{AD_HOC_FORBIDDEN}, so this host does not search {some(left, 8)}; {remedy}")
    for index in filter(rules.searches, indexes):
        try:
            catalogue = index_catalogue(index, rules)
            days = int((time.time() - catalogue.path.stat().st_mtime) / 86400) if catalogue and index.url else 0
        except (ReconcilerError, OSError) as error:
            warning = f"index '{index.name}' was not searched: {error}"
            warnings.append(f"{warning}; {_REFRESH}" if index.url else warning)
            continue
        if catalogue is None:
            missing.append(index.name)
        elif catalogue.path in searchables:
            catalogue.close()  # one index under two names
        else:
            searchables[catalogue.path] = Searchable(catalogue, index)
        if days >= STALE_DAYS:
            warnings.append(f"the catalogue of '{index.name}' is stale, {count(days, 'day')} old; {_REFRESH}")
    if missing:
        rest = _what_remains(kind, has_catalogues=bool(searchables))
        warnings.append(f"the catalogue is missing for {some(missing, 8)}, so {rest} were searched; {_REFRESH}")
    return list(searchables.values())


def _what_remains(kind: str, *, has_catalogues: bool) -> str:
    if kind == SKILL:
        return "the other indexes and local skills" if has_catalogues else "only local skills"
    return "only the other registries" if has_catalogues else "no servers"
