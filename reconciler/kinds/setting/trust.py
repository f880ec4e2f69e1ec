"""Whether a change of settings loosens Hermes. A key that is not known here is taken to."""

from collections.abc import Iterator
from typing import Any

from reconciler.model.hermes_settings import (
    ALLOWING_LISTS,
    DENYING_LISTS,
    TOOLSET_LISTS,
    DeclaredSetting,
    declared_settings,
    has_fewer_toolsets,
    is_among,
    is_list,
    items_of,
)
from reconciler.model.inventory import same_value
from reconciler.model.spec import Desired
from reconciler.model.trust import Narrows, TrustChange, shown, verb_for

# From the strictest, and then what holds while the key is not set. Any other value is the loosest.
_MODES = {
    "approvals.mode": (("manual", "smart"), "smart"),
    "approvals.cron_mode": (("deny",), "deny"),
}


def trust_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    old, new = ({(each.owner, each.key): each for each in declared_settings(desired)} for desired in (before, after))
    for owner, key in sorted(old.keys() | new.keys()):
        was, becomes = old.get((owner, key)), new.get((owner, key))
        then, now = was and was.value, becomes and becomes.value
        subject, place = f"settings.{owner}", after.places.get(f"settings/{owner}")
        if not same_value(then, now):
            verb, widens = verb_for(_narrows(key), then, now, wider="loosened", narrower="tightened")
            yield TrustChange(subject, f"{_plain(key)} {verb}", widens, shown(then), shown(now), place)
        if was and becomes and _reach(was) != _reach(becomes):
            what = f"{_plain(key)} goes to other hosts or targets"
            yield TrustChange(subject, what, True, _reach(was), _reach(becomes), place)


def _plain(key: str) -> str:
    """It stands among our own words."""
    return "".join(c if c.isalnum() or c in "._-" else "?" for c in key)


def _reach(setting: DeclaredSetting) -> str:
    return f"{', '.join(sorted(setting.targets))} on {', '.join(sorted(setting.groups)) or 'every host'}"


def _narrows(key: str) -> Narrows | None:
    if key in _MODES:
        return lambda then, now: _looseness(key, now) <= _looseness(key, then)
    if not is_list(key):
        return None
    if is_among(key, *DENYING_LISTS):
        return lambda then, now: items_of(then) <= items_of(now)
    if is_among(key, *TOOLSET_LISTS):
        return has_fewer_toolsets
    return (lambda then, now: items_of(now) <= items_of(then)) if is_among(key, *ALLOWING_LISTS) else None


def _looseness(key: str, value: Any) -> int:
    order, default = _MODES[key]
    value = default if value is None else value
    return order.index(value) if value in order else len(order)
