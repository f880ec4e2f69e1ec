"""The changes to a resource's declaration that decide what is trusted, apart from its content."""

from collections.abc import Iterator

from reconciler.model.address import SKILL
from reconciler.model.gated import GATED
from reconciler.model.spec import Desired, Resource, SandboxGrant
from reconciler.model.trust import TrustChange, group_change, shown, shown_tier, shrinks


def resource_changes(kind: str, before: Desired, after: Desired) -> Iterator[TrustChange]:
    """A new skill is none in itself: its tier and its verdict decide."""
    earlier, gated = before.of_kind(kind), GATED[kind]
    for name, new in after.of_kind(kind).items():
        subject = f"{gated.section}.{name}"
        if name not in earlier and kind != SKILL:
            yield TrustChange(subject, f"new {gated.noun}", True, after=_summary(new, after))
        old = earlier.get(name) or new._replace(ref=None, sandbox=None)
        yield from _changes(subject, old, new, before, after)


def _summary(resource: Resource, desired: Desired) -> str:
    source = f"from {_source(resource, desired)}, " if resource.index_name else ""
    hosts = ", ".join(resource.groups) or "every host"
    return f"{source}for {', '.join(desired.targets_of(resource))} on {hosts}"


def _changes(subject: str, old: Resource, new: Resource, before: Desired, after: Desired) -> Iterator[TrustChange]:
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


def _source(resource: Resource, desired: Desired) -> str:
    url = desired.source_of(resource)[0] if resource.index_name else None
    return f"{url or resource.local or 'its entry alone'}, tier {shown_tier(desired.tier_of(url))}"


def _sandbox_change(subject: str, old: SandboxGrant | None, new: SandboxGrant | None) -> TrustChange:
    if new is None:
        return TrustChange(subject, "sandbox key removed, so its tier alone decides", True, _rights(old))
    granted = not shrinks((old or SandboxGrant()).rights, new.rights)
    what = "sandbox grant widened" if granted else "sandbox tightened"
    return TrustChange(subject, what, granted, _rights(old), _rights(new))


def _rights(grant: SandboxGrant | None) -> str | None:
    if grant is None:
        return None
    return ", ".join(grant.rights) or "no network or workdir"
