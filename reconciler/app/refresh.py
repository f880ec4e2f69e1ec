"""`refresh`: pulling the catalogues that `discover` searches."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.app.pinning import Pinner
from reconciler.app.refresh_model import ModelRefresh, check_model_name, plan_model, refresh_model
from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.catalogue_files import catalogue_file
from reconciler.dispatch.holdings import ManagedSkill, read_holdings
from reconciler.dispatch.rules import Rules
from reconciler.hermes.home import Home
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import Fault, InputError, ReconcilerError, disk_fault
from reconciler.model.progress import tracked
from reconciler.model.spec import Index, Resource
from reconciler.sources.catalogue import kind_in
from reconciler.sources.registry import Sources

_AT_ONCE = 8


class Moved(NamedTuple):
    """A vaulted skill that is no longer what its index holds."""

    holding: ManagedSkill
    digest: str | None  # upstream; None when it cannot be had there any more
    reason: str = ""


class Pull(NamedTuple):
    of: Index
    status: Literal["planned", "pulled", "failed", "snapshot", "left"]
    entries: int  # in the catalogue that is there now
    file: Path | None
    moved: Sequence[Moved] = ()
    fault: Fault | None = None
    passed_over: Sequence[str] = ()  # the malformed servers of a registry


class Refresh(NamedTuple):
    dry_run: bool
    pulls: Sequence[Pull]
    model: ModelRefresh = ModelRefresh()

    @property
    def degraded(self) -> bool:
        return self.model.degraded or any(pull.fault for pull in self.pulls)


def plan_refresh(
    state: str | Path | None = None,
    home_folder: Path | str | None = None,
    ref: str | None = None,
    model: str | None = None,
) -> Refresh:
    """What would be pulled, and what the last pull showed to have moved."""
    check_model_name(model)
    rules = load_rules(state, ref, Home.locate(home_folder), offline=False).required()
    holdings, pulls = list(read_holdings(rules).values()), []
    for index in tracked(rules.desired.indexes.values(), "Comparing", lambda index: index.name):
        pull = _as_it_is(index, rules)
        if pull.file:
            with rules.sources(offline=True) as sources, suppress(ReconcilerError):
                pull = pull._replace(moved=list(_moved(index, holdings, rules, sources)))
        pulls.append(pull)
    return Refresh(True, pulls, plan_model(model))


def refresh(
    state: str | Path | None = None,
    home_folder: Path | str | None = None,
    ref: str | None = None,
    model: str | None = None,
) -> Refresh:
    """Each index that `discover` searches, by itself: one that fails keeps its catalogue and holds up no other."""
    check_model_name(model)
    rules = load_rules(state, ref, Home.locate(home_folder), offline=False).required()
    holdings = list(read_holdings(rules).values())
    by_url: dict[str | None, list[Index]] = {}
    for index in rules.desired.indexes.values():
        by_url.setdefault(index.url, []).append(index)

    def pull_all(indexes: Sequence[Index]) -> list[Pull]:
        with rules.sources(offline=False) as sources:
            return [_pull(index, holdings, rules, sources) for index in indexes]

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        results = pool.map(pull_all, by_url.values())
        pulls: list[Pull] = []
        for _ in tracked(by_url.values(), "Pulling", lambda indexes: indexes[0].name):
            pulls += next(results)
    return Refresh(False, sorted(pulls, key=lambda pull: pull.of.name), refresh_model(model, rules))


def _pull(index: Index, holdings: Sequence[ManagedSkill], rules: Rules, sources: Sources) -> Pull:
    if index.url is None or not rules.searches(index):
        return _as_it_is(index, rules)
    source, file = sources.of_index(index), catalogue_file(index, rules)

    def build() -> Catalogue:
        revision = source.latest(index.ref)
        with suppress(ReconcilerError):
            if current := Catalogue.open(file):
                if current.source == revision and current.is_intact():
                    return current
                current.close()
        return Catalogue.build(file, revision, source.catalogue(index.ref, revision, index.path))

    try:
        with closing(build()) as catalogue:
            moved = list(_moved(index, holdings, rules, sources))
            catalogue.save()
    except (ReconcilerError, OSError) as error:
        fault = error.faults[0] if isinstance(error, ReconcilerError) else disk_fault(error)
        return _as_it_is(index, rules)._replace(status="failed", fault=fault)
    pull = Pull(index, "pulled", catalogue.size, file, moved)
    if kind_in(index) == MCP_SERVER:
        return pull._replace(passed_over=list(source.passed_over(index.ref, catalogue.source, index.path)))
    return pull


def _as_it_is(index: Index, rules: Rules) -> Pull:
    if not rules.searches(index):
        return Pull(index, "left", 0, None)
    if index.url is None:
        try:
            with rules.sources(offline=True) as sources:
                source = sources.of_index(index)
                entries = list(source.catalogue(index.ref, source.latest(index.ref), index.path))
            return Pull(index, "snapshot", len(entries), None)
        except InputError as error:
            return Pull(index, "snapshot", 0, None, fault=error.faults[0])
    with suppress(ReconcilerError, OSError):
        if catalogue := Catalogue.open(catalogue_file(index, rules)):
            catalogue.close()
            return Pull(index, "planned", catalogue.size, catalogue.path)
    return Pull(index, "planned", 0, None)


def _moved(index: Index, holdings: Sequence[ManagedSkill], rules: Rules, sources: Sources) -> Iterator[Moved]:
    pinner = Pinner(rules.desired, sources)
    followed = []
    for holding in holdings:
        name, pin = holding.record.name, holding.record.pin
        if pin is None or holding.index_name != index.name:
            continue
        skill = rules.desired.skills.get(name)
        if skill is None or skill.index_name != index.name:
            skill = Resource(name, index.name, exclude=pin.exclude)
        followed.append((holding, skill, pin))
    pinner.fetch_ahead(skill for _, skill, _ in followed)
    for holding, skill, pin in followed:
        try:
            if (digest := pinner.newest(skill, pin).pin.digest) != pin.digest:
                yield Moved(holding, digest)
        except InputError as error:
            yield Moved(holding, None, error.faults[0].message)
