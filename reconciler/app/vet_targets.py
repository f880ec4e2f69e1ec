"""Which skills `vet` is asked about."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from reconciler.app.discover import DEFAULT_TOP
from reconciler.app.pinning import Pinner
from reconciler.dispatch.finding.catalogue_files import index_catalogue
from reconciler.dispatch.finding.hints import project_hints
from reconciler.dispatch.finding.query import parse
from reconciler.dispatch.finding.search import search
from reconciler.dispatch.holdings import ManagedSkill
from reconciler.dispatch.rules import Rules
from reconciler.host.ad_hoc import AdHocSkill
from reconciler.model.address import SKILL
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.spec import Index, Resource
from reconciler.sources.catalogue import kind_in


class VetSubject(NamedTuple):
    name: str
    index_name: str | None  # None for a skill of this host that has no index
    path: str | None = None


Target = VetSubject  # its name in the library API


def for_task(task: str, rules: Rules, *, every: bool, repo: Path | None = None) -> tuple[list[VetSubject], list[str]]:
    """The best sure match that could be vaulted, or all of them. With warnings."""
    found = search(parse(task, project_hints(repo) if repo else ()), rules, DEFAULT_TOP)
    targets: dict[str, VetSubject] = {}
    warnings = list(found.warnings)
    if found.related and not found.sure:
        related = ", ".join(hit.identifier for hit in found.related)
        warnings.append(f"no match is sure enough to vet unseen. To vet a related one, give --name: {related}")
    for hit in found.sure:
        if hit.location in ("snapshot", "unmanaged"):
            why = "nothing installs from a snapshot" if hit.location == "snapshot" else "it is here, and not managed"
            warnings.append(f"{hit.identifier} matches and was passed over: {why}")
            continue
        targets.setdefault(hit.entry.name, VetSubject(hit.entry.name, hit.index_name, hit.entry.path or None))
        if not every:
            break
    return list(targets.values()), warnings


def for_name(
    identifier: str,
    rules: Rules,
    holdings: Mapping[str, ManagedSkill],
    awaiting: Mapping[str, AdHocSkill],
    pinner: Pinner,
) -> VetSubject:
    """`identifier` is NAME or INDEX/NAME. A name may hold slashes, so only an index's name ends at the first."""
    index_name, slash, rest = identifier.partition("/")
    if slash and index_name in rules.desired.indexes:
        return VetSubject(rest, index_name)
    if slash and index_name == "local":
        return _by_name(rest, rules, holdings, awaiting, pinner)
    try:
        return _by_name(identifier, rules, holdings, awaiting, pinner)
    except InputError as error:
        if not slash or error.code != "not_found":
            raise
        message = f"there is no index '{index_name}', and {error.faults[0].message}"
        remedy = did_you_mean(index_name, rules.desired.indexes, error.faults[0].remedy)
        raise InputError("not_found", message, remedy) from error


def _by_name(
    name: str, rules: Rules, holdings: Mapping[str, ManagedSkill], awaiting: Mapping[str, AdHocSkill], pinner: Pinner
) -> VetSubject:
    holding, shown = holdings.get(name), awaiting.get(name)
    if declared := rules.desired.skills.get(name):
        return VetSubject(name, declared.index_name)
    if holding and not holding.ad_hoc:
        return VetSubject(name, holding.index_name)
    if shown and shown.index_name in rules.desired.indexes:
        return VetSubject(name, shown.index_name)
    if holding and holding.index_name:
        return VetSubject(name, holding.index_name)
    return VetSubject(name, _index_offering(name, rules, pinner).name)


def _index_offering(name: str, rules: Rules, pinner: Pinner) -> Index:
    listed = list(_catalogued(name, rules))
    offers = [(index, content) for index, content in listed if index.url] or _upstream(name, rules, pinner)
    if len({content for _, content in offers}) > 1 and len({index for index, _ in offers}) > 1:
        choices = list(dict.fromkeys(f"{index.name}/{name}" for index, _ in offers))
        message = f"differing skills are called '{name}': {', '.join(choices)}"
        raise InputError("ambiguous", message, f"Choose one, as in --name {quote(choices[0])}")
    if not offers and not listed:
        remedy = "Look for one with `reconcile discover --task TEXT`."
        raise InputError("not_found", f"no allowlisted index has a skill called '{name}'", remedy)

    def distrust(index: Index) -> tuple[bool, bool]:
        tier = rules.desired.tier_of(index.url)
        return tier.sandbox, tier.approval != "auto"

    return min((index for index, _ in offers or listed), key=distrust)


def _of_skills(rules: Rules) -> list[Index]:
    return [index for index in rules.desired.indexes.values() if kind_in(index) == SKILL]


def _catalogued(name: str, rules: Rules) -> Iterator[tuple[Index, str]]:
    for index in _of_skills(rules):
        with suppress(ReconcilerError):
            if catalogue := index_catalogue(index, rules):
                with closing(catalogue):
                    yield from ((index, entry.digest) for entry in catalogue.named(name))


def _upstream(name: str, rules: Rules, pinner: Pinner) -> list[tuple[Index, str]]:
    """For a name that no catalogue has yet."""
    offers: list[tuple[Index, str]] = []
    unreachable: list[Fault] = []
    for index in _of_skills(rules):
        try:
            copies = pinner.available(Resource(name, index.name)).get(name, ()) if index.url else ()
        except ReconcilerError as error:
            unreachable += error.faults
        else:
            offers += [(index, copy.content_id) for copy in copies]
    if unreachable and not offers:
        raise DegradedError.of(unreachable)
    return offers
