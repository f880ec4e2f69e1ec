"""The changes that decide what is trusted, apart from any skill's content."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from reconciler.kinds.registry import KINDS
from reconciler.model.differences import field_changes
from reconciler.model.groups import host_moves
from reconciler.model.overrides import SECTIONS
from reconciler.model.revocations import missing_from
from reconciler.model.spec import Desired, Policy, TargetSpec, Tier
from reconciler.model.strictness import NARROWS
from reconciler.model.text import some
from reconciler.model.tree import short
from reconciler.model.trust import (
    TrustChange,
    group_change,
    shown,
    shown_tier,
    shrinks,
    verb_for,
)
from reconciler.model.urls import source_key

NEWLY_REVOKED = "newly revoked"


def trust_changes(before: Desired, after: Desired) -> list[TrustChange]:
    """Those that widen come first."""
    parts = (
        _name,
        _indexes,
        _tiers,
        _policy,
        _rules,
        _approvals,
        _groups,
        _targets,
        _adoptions,
        *(kind.trust_changes for kind in KINDS),
    )
    changes = [
        change._replace(place=change.place or after.places.get(change.subject.replace(".", "/", 1)))
        for part in parts
        for change in part(before, after)
    ]
    return sorted(changes, key=lambda change: not change.widens)


def _name(before: Desired, after: Desired) -> Iterator[TrustChange]:
    if before.data and before.name != after.name:
        yield TrustChange("name", "renamed, so homes need --take-over", True, before.name, after.name)


def _indexes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.indexes.items():
        subject, old = f"indexes.{name}", before.indexes.get(name)
        if old is None:
            where = f"{new.url or new.snapshot}{f' at {new.ref}' if new.ref else ''}"
            tier = f", tier {shown_tier(after.tier_of(new.url))}" if new.url else ""
            downloads = f", with downloads from {', '.join(new.downloads)}" if new.downloads else ""
            yield TrustChange(subject, "new index", True, after=where + tier + downloads)
            continue
        for field, then, now in zip(new._fields, old, new, strict=True):
            if then != now:
                yield TrustChange(subject, f"{field} changed", True, shown(then or None), shown(now or None))
    for name in sorted(before.indexes.keys() - after.indexes.keys()):
        yield TrustChange(f"indexes.{name}", "index removed", False)


def _tiers(before: Desired, after: Desired) -> Iterator[TrustChange]:
    """By the tier that each source ends up in: dropping a narrow entry can promote what it covered."""
    sources = {source_key(s): s for desired in (before, after) for t in desired.tiers.values() for s in t.sources}
    moves: dict[tuple[Tier, Tier], list[str]] = defaultdict(list)
    for source in sorted(sources.values()):
        old, new = (desired.tier_of(source)._replace(sources=()) for desired in (before, after))
        if old != new:
            moves[old, new].append(source)
    for (old, new), moved in moves.items():
        looser = _is_looser(old, new)
        what = "promoted" if looser else "demoted" if _is_looser(new, old) else "moved"
        place = after.places.get(f"tiers/{new.name}")
        for source in moved:
            yield TrustChange(source, f"source {what}", looser, shown_tier(old), shown_tier(new), place)


def _is_looser(old: Tier, new: Tier) -> bool:
    drops_approval = (old.approval, new.approval) == ("required", "auto")
    return drops_approval or (old.sandbox and not new.sandbox) or not shrinks(old.accept, new.accept)


def _policy(before: Desired, after: Desired) -> Iterator[TrustChange]:
    def fields(policy: Policy) -> dict[str, Any]:
        return policy._asdict() | {"revoked": None, "revoked_because": None, "sandbox": policy.sandbox._asdict()}

    old, new = before.policy, after.policy
    for entry in sorted(missing_from(old.revoked, new.revoked)):
        yield TrustChange("policy.revoked", "revocation lifted", True, entry)
    for entry in sorted(missing_from(new.revoked, old.revoked)):
        reason = new.revoked_because.get(entry)
        yield TrustChange("policy.revoked", NEWLY_REVOKED, False, after=f"{entry}: {reason}" if reason else entry)
    if fields(old) != fields(new):
        for field, then, now in field_changes(fields(old), fields(new)):
            verb, widens = verb_for(NARROWS.get(field), then, now, wider="loosened", narrower="tightened")
            place = after.places.get(f"policy/{field.replace('.', '/')}")
            yield TrustChange(f"policy.{field}", f"policy {verb}", widens, shown(then), shown(now), place)


def _rules(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name in sorted(before.rules.keys() | after.rules.keys()):
        old, new = before.rules.get(name), after.rules.get(name)
        if old is None and new:
            yield TrustChange(f"rules.{name}", "new rule", False, after=f"{new['severity']}: {new['title']}")
        elif old != new:
            yield TrustChange(f"rules.{name}", "rule changed" if new else "rule removed", True)


def _targets(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.targets.items():
        subject, old = f"targets.{name}", before.targets.get(name)
        if old is None:
            yield TrustChange(subject, "new target", True, after=_agent(new))
            continue
        if _agent(old) != _agent(new):
            yield TrustChange(subject, "agent changed", True, _agent(old), _agent(new))
        if set(old.groups) != set(new.groups):
            yield group_change(subject, old.groups, new.groups)
    for name in sorted(before.targets.keys() - after.targets.keys()):
        yield TrustChange(f"targets.{name}", "target removed", False)


def _adoptions(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for section in SECTIONS:
        for name, entry in after.data.get(section, {}).items():
            if entry.get("adopt") and not before.data.get(section, {}).get(name, {}).get("adopt"):
                yield TrustChange(f"{section}.{name}", "adopts, so it replaces what hosts have of that name", True)


def _agent(target: TargetSpec) -> str:
    return f"{target.agent}, profile {target.profile}" if target.profile else target.agent


def _approvals(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.approvals.items():
        subject, old = f"approvals.{name}", before.approvals.get(name)
        if old is None or old.digest != new.digest:
            yield TrustChange(subject, "new approval", True, after=f"{short(new.digest)}: {new.reason}")
            old = new._replace(waive=())
        if old.reason != new.reason:
            yield TrustChange(subject, "reason reworded", False, old.reason, new.reason)
        for waiver in new.waive:
            # A waiver that lay dormant starts to count when the policy first allows waivers.
            if waiver not in old.waive or after.policy.allow_waivers > before.policy.allow_waivers:
                yield TrustChange(subject, "new waiver", True, after=":".join(waiver))
        if dropped := [":".join(waiver) for waiver in old.waive if waiver not in new.waive]:
            yield TrustChange(subject, "waiver withdrawn", False, some(dropped))
    for name in sorted(before.approvals.keys() - after.approvals.keys()):
        yield TrustChange(f"approvals.{name}", "approval withdrawn", False)


def _groups(before: Desired, after: Desired) -> Iterator[TrustChange]:
    """A host that leaves a group loses its overrides, which may have been the stricter."""
    for name in sorted(before.groups.keys() | after.groups.keys()):
        old, new = before.groups.get(name), after.groups.get(name)
        if None in (old, new) or set(old or ()) != set(new or ()):
            what = "new group" if old is None else "group removed" if new is None else "hosts changed"
            moves = [move for move in host_moves(before.groups, after.groups, name) if move.host]
            joins = any(move.after - move.before for move in moves)
            leaves = any(before.overrides.keys() & (move.before - move.after) for move in moves)
            yield TrustChange(f"groups.{name}", what, joins or leaves, shown(old), shown(new))
