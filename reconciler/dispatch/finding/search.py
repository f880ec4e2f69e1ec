"""Searching every catalogue for a task, and saying what each match is."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from reconciler.dispatch.catalogue import Catalogue
from reconciler.dispatch.catalogue_files import host_catalogue, index_catalogue
from reconciler.dispatch.holdings import AD_HOC_FORBIDDEN, ManagedSkill, read_holdings
from reconciler.dispatch.query import Query
from reconciler.dispatch.ranking import rank
from reconciler.dispatch.rules import Rules
from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import Place, ReconcilerError
from reconciler.model.spec import UNTRUSTED, Index, Tier
from reconciler.model.text import count, some
from reconciler.model.urls import is_local, source_key
from reconciler.sources.catalogue import Entry, kind_in
from reconciler.storage.records import DamagedError

STALE_DAYS = 7
_SEARCH_ANYWAY = "to look for {} to declare, name a checkout of the state with --state"
_REFRESH = "run `reconcile refresh --confirm`"
_SPARE = 10  # hits read past the last one shown, as a preferred copy may score a little lower

Location = Literal["installed", "vault", "unmanaged", "index", "snapshot", "registry"]


class Hit(NamedTuple):
    entry: Entry
    score: float
    location: Location
    index_name: str | None
    url: str | None
    tier: Tier
    sandboxed: bool

    @property
    def local(self) -> bool:
        return self.location not in ("index", "snapshot", "registry")

    @property
    def identifier(self) -> str:
        return f"{self.index_name or 'local'}/{self.entry.name}"

    @property
    def source_org(self) -> str | None:
        return None if not self.url or is_local(self.url) else next(iter(source_key(self.url)[1:]), None)

    @property
    def preference(self) -> tuple[bool, ...]:
        """Among equals: what is here, then what can be fetched, then what is trusted most."""
        return not self.local, self.location == "snapshot", self.sandboxed, self.tier.approval != "auto"


class _Searchable(NamedTuple):
    catalogue: Catalogue
    of: Index | None  # None for the host's own skills


def search(query: Query, rules: Rules, top: int) -> tuple[list[Hit], list[str]]:
    """The best hits, and warnings. What cannot be read is left out and named; it stops nothing."""
    warnings: list[str] = []
    try:
        holdings = read_holdings(rules)
    except (ReconcilerError, OSError) as error:
        holdings = {}
        warnings.append(f"the records of this host were not searched: {error}")
    searchables = [_Searchable(host_catalogue(rules.home, holdings), None), *_of_indexes(rules, SKILL, warnings)]
    hits = _read(searchables, lambda: _best(_hits(query, searchables, holdings, rules), top), warnings)
    return hits, warnings


def search_servers(query: Query, rules: Rules, top: int) -> tuple[list[Hit], list[str]]:
    """As `search`, for the MCP servers of the registries."""
    warnings: list[str] = []
    if rules.known and MCP_SERVER not in map(kind_in, rules.desired.indexes.values()):
        warnings.append("no index lists MCP servers; declare one with `type: mcp-registry`")
    searchables = _of_indexes(rules, MCP_SERVER, warnings)
    hits = _read(searchables, lambda: _best(_server_hits(query, searchables, rules), top), warnings)
    return hits, warnings


def _read(searchables: list[_Searchable], best: Callable[[], list[Hit]], warnings: list[str]) -> list[Hit]:
    """A catalogue that proves damaged is taken out of `searchables`, and `best` is asked again. Closes them all."""
    with contextlib.ExitStack() as stack:
        for each in searchables:
            stack.callback(each.catalogue.close)
        while True:
            try:
                return best()
            except DamagedError as error:
                (broken,) = (s for s in searchables if Place(str(s.catalogue.path)) == error.faults[0].place)
                searchables.remove(broken)
                warnings.append(f"{error}, and was not searched; {_REFRESH}")
                with contextlib.suppress(OSError):
                    broken.catalogue.path.unlink()


def _of_indexes(rules: Rules, kind: str, warnings: list[str]) -> list[_Searchable]:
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
            searchables[catalogue.path] = _Searchable(catalogue, index)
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


def _server_hits(query: Query, searchables: Sequence[_Searchable], rules: Rules) -> Iterator[Hit]:
    for match in rank([each.catalogue for each in searchables], query):
        catalogue, index = searchables[match.catalogue]
        assert index
        tier = rules.desired.tier_of(index.url)
        yield Hit(catalogue.entry(match.number), match.score, "registry", index.name, index.url, tier, False)


def _hits(
    query: Query, searchables: Sequence[_Searchable], holdings: Mapping[str, ManagedSkill], rules: Rules
) -> Iterator[Hit]:
    """Best first, without what the rules bar."""
    for match in rank([each.catalogue for each in searchables], query):
        catalogue, index = searchables[match.catalogue]
        entry = catalogue.entry(match.number)
        holding = holdings.get(entry.name)
        usable = holding if holding and not holding.barred(rules) else None
        if usable and (entry.digest == usable.record.digest or (index and index.name == usable.index_name)):
            # An index's newer text may find a skill, but the version that is here is the one on offer.
            hit = _held(entry._replace(digest=usable.record.digest), match.score, usable, rules)
            if index and rules.desired.policy.revokes(entry.name, hit.entry.digest):
                hit = _offered(entry, match.score, index, rules)
        elif index:
            hit = _offered(entry, match.score, index, rules)
        elif entry.digest:
            continue
        else:
            hit = Hit(entry, match.score, "unmanaged", None, None, rules.desired.tier_of(None), False)
        if not rules.desired.policy.revokes(entry.name, hit.entry.digest):
            yield hit


def _held(entry: Entry, score: float, holding: ManagedSkill, rules: Rules) -> Hit:
    sandboxed = holding.record.sandbox is not None or rules.is_sandboxed(entry.name, holding.url)
    location: Location = "vault" if holding.ad_hoc else "installed"
    tier = rules.desired.tier_of(holding.url)
    return Hit(entry, score, location, holding.index_name, holding.url, tier, sandboxed)


def _offered(entry: Entry, score: float, index: Index, rules: Rules) -> Hit:
    if index.url is None:
        return Hit(entry, score, "snapshot", index.name, entry.repo or None, UNTRUSTED, True)
    tier = rules.desired.tier_of(index.url)
    return Hit(entry, score, "index", index.name, index.url, tier, rules.is_sandboxed(entry.name, index.url))


def _best(hits: Iterator[Hit], top: int) -> list[Hit]:
    """Copies appear once, as the preferred one of them."""
    by_name: dict[str, list[Hit]] = {}
    for _, equals in groupby(hits, key=lambda hit: hit.score):
        for hit in equals:
            namesakes = by_name.setdefault(hit.entry.name, [])
            at = next((at for at, other in enumerate(namesakes) if _same(hit.entry, other.entry)), None)
            if at is None:
                namesakes.append(hit)
            elif hit.preference < namesakes[at].preference:
                namesakes[at] = hit._replace(score=namesakes[at].score)
        if sum(map(len, by_name.values())) >= top + _SPARE:
            break
    found = [hit for namesakes in by_name.values() for hit in namesakes]
    return sorted(found, key=lambda hit: (-hit.score, hit.preference, hit.identifier))[:top]


def _same(one: Entry, other: Entry) -> bool:
    if (one.version, one.status) != (other.version, other.status):
        return False
    return one.digest == other.digest if one.digest and other.digest else one.description == other.description
