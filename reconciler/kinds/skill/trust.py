"""The changes to a skill's declaration that decide what is trusted, apart from its content."""

from collections.abc import Iterator

from reconciler.model.spec import Desired, SandboxGrant, Skill
from reconciler.model.trust import TrustChange, group_change, shown, shown_tier, shrinks


def trust_changes(before: Desired, after: Desired) -> Iterator[TrustChange]:
    for name, new in after.skills.items():
        old = before.skills.get(name) or new._replace(ref=None, sandbox=None)
        yield from _changes(f"skills.{name}", old, new, before, after)


def _changes(subject: str, old: Skill, new: Skill, before: Desired, after: Desired) -> Iterator[TrustChange]:
    if (old.index_name, old.local) != (new.index_name, new.local):
        yield TrustChange(subject, "source changed", True, _source(old, before), _source(new, after))
    if old.ref != new.ref:
        yield TrustChange(subject, "ref changed", True, old.ref, new.ref)
    if set(old.groups) != set(new.groups):
        yield group_change(subject, old.groups, new.groups)
    old_targets, new_targets = before.targets_of(old), after.targets_of(new)
    if old.targets != new.targets and set(old_targets) != set(new_targets):
        widens = not shrinks(old_targets, new_targets)
        yield TrustChange(subject, "targets changed", widens, shown(old_targets), shown(new_targets))
    if old.sandbox != new.sandbox:
        yield _sandbox_change(subject, old.sandbox, new.sandbox)
    if old.on_drift != new.on_drift:
        then, now = old.on_drift or before.policy.on_drift, new.on_drift or after.policy.on_drift
        if then != now:
            yield TrustChange(subject, "on_drift changed", now == "hold", then, now)


def _source(skill: Skill, desired: Desired) -> str:
    url = None if skill.local else desired.source_of(skill)[0]
    return f"{url or skill.local}, tier {shown_tier(desired.tier_of(url))}"


def _sandbox_change(subject: str, old: SandboxGrant | None, new: SandboxGrant | None) -> TrustChange:
    if new is None:
        return TrustChange(subject, "sandbox key removed, so its tier alone decides", True, _rights(old))
    granted = any(now and not then for then, now in zip(old or SandboxGrant(), new, strict=True))
    what = "sandbox grant widened" if granted else "sandbox tightened"
    return TrustChange(subject, what, granted, _rights(old), _rights(new))


def _rights(grant: SandboxGrant | None) -> str | None:
    if grant is None:
        return None
    return ", ".join(right for right, granted in grant._asdict().items() if granted) or "no network or workdir"
