"""The changes that decide what is trusted, apart from any skill's content."""

from collections import defaultdict
from collections.abc import Iterator

from reconciler.model.spec import Desired, SandboxGrant, Skill, Tier
from reconciler.model.text import some
from reconciler.model.tree import short
from reconciler.model.urls import source_key
from reconciler.review.results import TrustChange
from reconciler.review.rights import policy_changes, shown, worker_changes


def trust_changes(before: Desired, after: Desired) -> list[TrustChange]:
    """Those that widen come first."""
    parts = (_name, _indexes, _tiers, policy_changes, _approvals, _groups, _skills, worker_changes)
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
            tier = f", tier {_describe(after.tier_of(new.url))}" if new.url else ""
            yield TrustChange(subject, "new index", True, after=where + tier)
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
        looser = (old.sandbox and not new.sandbox) or (old.approval, new.approval) == ("required", "auto")
        what = "promoted" if looser else "moved" if old[1:] == new[1:] else "demoted"
        place = after.places.get(f"tiers/{new.name}")
        for source in moved:
            yield TrustChange(source, f"source {what}", looser, _describe(old), _describe(new), place)


def _describe(tier: Tier) -> str:
    return f"{tier.name} (approval {tier.approval}, {'sandboxed' if tier.sandbox else 'no sandbox'})"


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
    for name in sorted(before.groups.keys() | after.groups.keys()):
        old, new = before.groups.get(name), after.groups.get(name)
        if set(old or ()) != set(new or ()):
            what = "new group" if old is None else "group removed" if new is None else "hosts changed"
            yield TrustChange(f"groups.{name}", what, not set(new or ()) <= set(old or ()), shown(old), shown(new))


def _skills(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.skills.items():
        subject, old = f"skills.{name}", before.skills.get(name)
        if old is None:
            old = new._replace(ref=None, sandbox=None)
        if (old.index_name, old.local) != (new.index_name, new.local):
            yield TrustChange(subject, "source changed", True, _source(old, before), _source(new, after))
        if old.ref != new.ref:
            yield TrustChange(subject, "ref changed", True, old.ref, new.ref)
        if set(old.groups) != set(new.groups):
            wider = bool(old.groups) and not (new.groups and set(new.groups) <= set(old.groups))
            then, now = (shown(skill.groups) if skill.groups else "every host" for skill in (old, new))
            yield TrustChange(subject, "groups changed", wider, then, now)
        if old.sandbox != new.sandbox:
            yield _sandbox_change(subject, old.sandbox, new.sandbox)
        if old.on_drift != new.on_drift:
            then, now = old.on_drift or before.policy.on_drift, new.on_drift or after.policy.on_drift
            if then != now:
                yield TrustChange(subject, "on_drift changed", now == "hold", then, now)


def _source(skill: Skill, desired: Desired) -> str:
    url = None if skill.local else desired.source_of(skill)[0]
    return f"{url or skill.local}, tier {_describe(desired.tier_of(url))}"


def _sandbox_change(subject: str, old: SandboxGrant | None, new: SandboxGrant | None) -> TrustChange:
    def rights(grant: SandboxGrant | None) -> str | None:
        return grant and (", ".join(k for k, on in grant._asdict().items() if on) or "no network or workdir")

    if new is None:
        return TrustChange(subject, "sandbox key removed, so its tier alone decides", True, rights(old))
    granted = any(now and not then for then, now in zip(old or SandboxGrant(), new, strict=True))
    what = "sandbox grant widened" if granted else "sandbox tightened"
    return TrustChange(subject, what, granted, rights(old), rights(new))
