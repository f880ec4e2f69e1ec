"""What the hosts of each group gain and lose by a pull request, also when they only change groups."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from reconciler.desired.state import State
from reconciler.model.errors import ReconcilerError
from reconciler.model.gated import bare_name
from reconciler.model.groups import HostMove, applies_to, host_moves
from reconciler.model.inventory import canonical
from reconciler.model.spec import Resource
from reconciler.review.results import GroupChange, Hosts

_Holdings = dict[str, str]  # by name, a text that differs whenever the version or its settings do


def group_changes(before: State, after: State, edited: Collection[str]) -> list[GroupChange]:
    """`edited` names the resources whose content may have changed."""
    old, new = before.desired.groups, after.desired.groups
    had, gets = (cache(partial(_holdings, state, frozenset(edited))) for state in (before, after))
    if not edited and (before.desired.data, before.pins) == (after.desired.data, after.pins):
        return []
    changes: dict[GroupChange, str | None] = {}
    for group in (*sorted({*old, *new}), None) if old or new else ():
        for hosts, move in _kinds_of_host(group, host_moves(old, new, group)):
            then, now = had(move.before), gets(move.after)
            gains, loses = tuple(sorted(now.keys() - then.keys())), tuple(sorted(then.keys() - now.keys()))
            differing = tuple(sorted(name for name in now.keys() & then.keys() if now[name] != then[name]))
            if gains or loses or differing:
                change = GroupChange(group, hosts, gains, loses, differing)
                changes.setdefault(change, _example(move))
    return [change._replace(example=host) for change, host in changes.items()]


def _example(move: HostMove) -> str | None:
    if move.host and move.given:
        return f"{move.host} with --group {move.given[0]}"
    return move.host or None


def _kinds_of_host(group: str | None, moves: Sequence[HostMove]) -> Iterator[tuple[Hosts, HostMove]]:
    """Those that stay count as one host, which is in the groups that all of them are in."""
    if group is None:
        yield from (("staying", move._replace(host="")) for move in moves[:1] if not (move.before or move.after))
        return
    staying = [move for move in moves if group in move.before & move.after]
    if staying := [move for move in staying if not move.given] or staying:
        *_, before, after = zip(*staying, strict=True)
        yield "staying", HostMove("", (), frozenset.intersection(*before), frozenset.intersection(*after))
    for move in moves:
        if group in move.before ^ move.after:
            yield "joining" if group in move.after else "leaving", move


def _holdings(whole: State, edited: Collection[str], groups: frozenset[str]) -> _Holdings:
    state = whole.for_groups(groups)
    desired = state.desired
    targets = {name for name, target in desired.targets.items() if applies_to(target.groups, groups)}
    holdings = {"the policy": canonical(desired.policy._replace(revoked=(), revoked_because={}))}
    for name, resource in desired.resources.items():
        here = sorted(targets.intersection(desired.targets_of(resource)))
        digest = _digest(state, resource, edited)
        if here and applies_to(resource.groups, groups) and not desired.policy.revokes(name, digest):
            entry = {**desired.entry_of(name), "groups": None, "targets": here}
            holdings[name] = canonical([entry, digest, state.servers.get(bare_name(name))])
    for section, kind in (("workers", "worker"), ("settings", "setting")):
        for name, entry in desired.data.get(section, {}).items():
            if applies_to(entry.get("groups", ()), groups):
                holdings[f"{kind}/{name}"] = canonical({**entry, "groups": None})
    return holdings


def _digest(state: State, resource: Resource, edited: Collection[str]) -> str:
    if pin := state.lock.get(resource.name):
        return pin.digest
    with contextlib.suppress(ReconcilerError):  # the review reports it
        if resource.name in edited and not resource.index_name:
            return state.local_tree(resource).digest
    return ""
