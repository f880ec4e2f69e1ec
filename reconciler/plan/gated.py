"""Values that meet the gate. Their kinds plan only what it admits, and this adds the rest."""

from collections.abc import Mapping

from reconciler.model.address import Address
from reconciler.model.inventory import Admission, Owned, same_value
from reconciler.model.tree import short
from reconciler.plan import reasons
from reconciler.plan.candidates import GatedValue
from reconciler.plan.changes import ValueChange, address_of
from reconciler.plan.kind import Decided, Scene, ValueKind


def plan_gated(kind: ValueKind, scene: Scene) -> tuple[Decided, dict[str, Admission | None]]:
    """With the admission of each value that is owned afterwards."""
    here = scene.target.name, scene.kind
    gated = {at: each for at, each in scene.wanted.gated.items() if (at.target, at.kind) == here}
    admitted = {at: each for at, each in gated.items() if each.decision.outcome == "admitted"}
    barred = _barred(scene, gated)
    decided = kind.plan(
        scene._replace(
            wanted=scene.wanted._replace(values={at: each.value for at, each in admitted.items()}),
            spared={*scene.spared, *(gated.keys() - admitted.keys())} - barred.keys(),
            overrides=scene.overrides.adopting(barred),
        )
    )
    changes = {address_of(change): change for change in decided.changes}
    for address in barred.keys() & changes.keys() - admitted.keys():
        changes[address] = changes[address]._replace(reason=barred[address], guarded=False)
    held = [reasons.gate_hold(at, each.decision) for at, each in sorted(gated.items()) if at not in admitted]
    admissions = {name: _admission_of(scene, scene.address(name)) for name in decided.owned}
    warnings = list(decided.warnings)
    for address in sorted(admitted.keys() - set(map(address_of, decided.held))):
        new, old = admitted[address], admissions[address.name]
        admissions[address.name] = new.admission
        is_arrival = old is None or old.digest != new.admission.digest
        if is_arrival or address in changes:
            changes[address] = _with_content(changes.get(address), scene, address, old, new)
        warnings += [f"{address.full_label}: {note}" for note in (*new.cautions, *(new.gaps if is_arrival else ()))]
    decided = decided._replace(changes=list(changes.values()), held=[*decided.held, *held], warnings=warnings)
    return decided, admissions


def revocation(address: Address, owned: Owned, live: object) -> ValueChange:
    """For when nothing else is planned."""
    edited = live is not None and not same_value(live, owned.value)
    return ValueChange(address.kind, address.name, "remove", "revoked", live, rescue=edited, target=address.target)


def _barred(scene: Scene, gated: Mapping[Address, GatedValue]) -> dict[Address, str]:
    """What we own and may not keep, past every hold and guard, with the reason."""
    barred = {}
    for address in map(scene.address, scene.owned):
        old, new = _admission_of(scene, address), gated.get(address)
        if scene.wanted.desired.policy.revokes(address.full_name, old.digest if old else ""):
            barred[address] = "revoked"
        elif old and new and old.digest == new.admission.digest and new.decision.outcome == "blocked":
            barred[address] = "it now fails the audit"
    return barred


def _admission_of(scene: Scene, address: Address) -> Admission | None:
    owned = scene.before.values.get(address)
    return owned.admission if owned else None


def _with_content(
    change: ValueChange | None, scene: Scene, address: Address, old: Admission | None, new: GatedValue
) -> ValueChange:
    """New content is a change even where the target's file stays the same, as it does behind the proxy."""
    digest = new.admission.digest
    change = change or scene.change(address.name, "update", before=new.value, after=new.value)
    if old and old.digest != digest and not change.reason:
        change = change._replace(reason=f"content {short(old.digest)} -> {short(digest)}")
    return change._replace(digest=digest)
