"""`outdated`: the pins that `update` would move, and the tags that have successors. Nothing is audited."""

import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.app.asking import resources_matching, state_to_ask
from reconciler.app.base_pins import bases_meant, has_changed, newest_commit
from reconciler.app.edits import BaseEdit
from reconciler.app.pinning import Pinner
from reconciler.app.versions import versions_of, with_every_resource
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State, Version
from reconciler.model.bases import BasePin
from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.model.lock import Pin
from reconciler.model.overrides import with_group
from reconciler.model.spec import Resource
from reconciler.sources.registry import Sources

_AT_ONCE = 8
_DAY = 24 * 3600


class PinCheck(NamedTuple):
    name: str
    pin: Pin
    latest: Pin  # what `update` would pin, were there no cooldown
    age_days: int | None  # of the pinned commit
    newer_tags: Sequence[str]
    cooling_until: int | None
    group: str | None = None  # whose own version it is

    @property
    def content_changed(self) -> bool:
        return self.latest.digest != self.pin.digest

    @property
    def would_move(self) -> bool:
        return self.content_changed or self.latest.origin != self.pin.origin

    @property
    def is_outdated(self) -> bool:
        return self.would_move or bool(self.newer_tags)


class UncheckedPin(NamedTuple):
    name: str
    error: ReconcilerError

    @property
    def is_outage(self) -> bool:
        return isinstance(self.error, DegradedError)

    @property
    def is_mistake(self) -> bool:
        """Of the desired state, unlike a skill that upstream has dropped or broken."""
        return not self.is_outage and self.error.code in ("stale_lock", "no_repository", "no_ref")


class PinChecks(NamedTuple):
    outdated: Sequence[PinCheck]
    up_to_date: Sequence[str]
    unchecked: Sequence[UncheckedPin]
    local: Sequence[str]  # they have no upstream
    bases: Sequence[BaseEdit] = ()  # what `update` would do to them, were there no cooldown


def outdated(state_folder: str | Path | None = None, patterns: Sequence[str] = ()) -> PinChecks:
    """A skill that cannot be checked hides no other."""
    state = state_to_ask(state_folder)
    desired = state.desired
    words = [word for word in patterns if not bases_meant(desired, [word])]
    names = {each.name for each in resources_matching(with_every_resource(state), words) if words or not patterns}
    versions = [
        each for each in versions_of(state, names) if each.resource.name not in state.inherited.of(each.group).lock
    ]
    by_source: dict[str, list[Version]] = defaultdict(list)
    for version in versions:
        if version.resource.index_name:
            by_source[desired.index_of(version.resource).location].append(version)
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        groups = list(pool.map(partial(_check_all, state), by_source.values()))
    results = sorted((result for group in groups for result in group), key=lambda result: result.name)
    checks = [result for result in results if isinstance(result, PinCheck)]
    bases = [_check_base(state, pin) for pin in state.pins.bases if pin.spec in bases_meant(desired, patterns)]
    return PinChecks(
        outdated=[check for check in checks if check.is_outdated],
        up_to_date=[with_group(check.name, check.group) for check in checks if not check.is_outdated],
        unchecked=[result for result in (*results, *bases) if isinstance(result, UncheckedPin)],
        local=[with_group(resource.name, group) for group, _, resource in versions if not resource.index_name],
        bases=[each for each in bases if isinstance(each, BaseEdit) and each.pin != each.previous],
    )


def _check_base(state: State, pin: BasePin) -> BaseEdit | UncheckedPin:
    try:
        commit = newest_commit(state, pin.spec, pin)
        return BaseEdit(pin._replace(commit=commit) if has_changed(state, pin, commit) else pin, pin)
    except ReconcilerError as error:
        return UncheckedPin(pin.spec.name, error)


def _check_all(state: State, versions: Sequence[Version]) -> list[PinCheck | UncheckedPin]:
    results: list[PinCheck | UncheckedPin] = []
    with state.sources() as sources:
        pinner = Pinner(state.desired, sources)
        pinner.fetch_ahead(r for _, view, r in versions if not staleness(r, view.lock.get(r.name), view.desired))
        for group, view, resource in versions:
            try:
                results.append(_check(view, resource, pinner, sources)._replace(group=group))
            except ReconcilerError as error:
                results.append(UncheckedPin(resource.name, error))
    return results


def _check(state: State, resource: Resource, pinner: Pinner, sources: Sources) -> PinCheck:
    pin = state.lock.get(resource.name)
    if (why := staleness(resource, pin, state.desired)) or pin is None:
        raise InputError("stale_lock", f"the lock is stale: {why}", "Run `reconcile lock` and commit the result.")
    check = PinCheck(
        resource.name, pin, pinner.newest(resource, pin).pin, age_days=None, newer_tags=(), cooling_until=None
    )
    history = sources.of_pin(pin).history
    if history is None:
        return check
    check = check._replace(age_days=_days_since(history.time_of(pin.commit)), newer_tags=history.newer_tags(pin))
    if not check.would_move:
        return check
    made = history.time_of(check.latest.commit)
    return check._replace(cooling_until=_end_of_cooldown(made, state.desired.policy.cooldown_seconds))


def _days_since(made: int | None) -> int | None:
    if made is None:
        return None
    return max(0, int(time.time() - made) // _DAY)


def _end_of_cooldown(made: int | None, cooldown: int) -> int | None:
    if made is None or not cooldown:
        return None
    return made + cooldown if made + cooldown > time.time() else None
