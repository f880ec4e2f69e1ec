"""What each match is: where it is, how far it is trusted, and which of its copies is listed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from reconciler.dispatch.finding.catalogue_files import Searchable
from reconciler.dispatch.finding.ranking import Match
from reconciler.dispatch.holdings import ManagedSkill
from reconciler.dispatch.rules import Rules
from reconciler.model.spec import UNTRUSTED, Index, Tier
from reconciler.model.urls import is_local, source_key
from reconciler.sources.catalogue import Entry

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
    sure: bool = True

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


def server_hits(matches: Iterator[Match], searchables: Sequence[Searchable], rules: Rules) -> Iterator[Hit]:
    for match in matches:
        catalogue, index = searchables[match.catalogue]
        assert index
        tier = rules.desired.tier_of(index.url)
        yield Hit(
            catalogue.entry(match.number), match.score, "registry", index.name, index.url, tier, False, match.sure
        )


def skill_hits(
    matches: Iterator[Match], searchables: Sequence[Searchable], holdings: Mapping[str, ManagedSkill], rules: Rules
) -> Iterator[Hit]:
    """Best first, without what the rules bar."""
    for match in matches:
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
            yield hit._replace(sure=match.sure)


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


def best_hits(hits: Iterator[Hit], top: int) -> list[Hit]:
    """Copies appear once, as the preferred one of them."""
    by_name: dict[str, list[Hit]] = {}
    for _, equals in groupby(hits, key=lambda hit: hit.score):
        for hit in equals:
            namesakes = by_name.setdefault(hit.entry.name, [])
            at = next((at for at, other in enumerate(namesakes) if _same(hit.entry, other.entry)), None)
            if at is None:
                namesakes.append(hit)
            elif hit.preference < namesakes[at].preference:
                namesakes[at] = hit._replace(score=namesakes[at].score, sure=namesakes[at].sure)
        if sum(map(len, by_name.values())) >= top + _SPARE:
            break
    found = [hit for namesakes in by_name.values() for hit in namesakes]
    return sorted(found, key=lambda hit: (not hit.sure, -hit.score, hit.preference, hit.identifier))[:top]


def _same(one: Entry, other: Entry) -> bool:
    if (one.version, one.status) != (other.version, other.status):
        return False
    return one.digest == other.digest if one.digest and other.digest else one.description == other.description
