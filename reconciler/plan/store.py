"""The changes to the store itself: its vault, and the rules that dispatch and workers obey between applies."""

import json
from collections.abc import Iterator, Mapping

from reconciler.model.inventory import Inventory, Values, canonical
from reconciler.model.spec import Desired, SandboxLimits
from reconciler.plan.candidates import Candidate, VaultState
from reconciler.plan.changes import POLICY, VAULT, Action, Hold, ValueChange, VaultChange
from reconciler.plan.inputs import Wanted

_VAULT_STEPS: Mapping[VaultState, tuple[Action, str]] = {
    "missing": ("create", "not in the vault"),
    "damaged": ("repair", "its entry is damaged"),
    "other_origin": ("update", "checked against a new origin"),
}
_ONLY_STEERS_A_PLAN = ("on_drift", "max_removals", "manifest", "targets", "revoked_because", "cooldown", "unmanaged")


def plan_vault(wanted: Wanted, used: Mapping[str, Candidate]) -> Iterator[VaultChange]:
    for digest, candidate in sorted(used.items(), key=lambda pair: pair[1].record.name):
        if candidate.unvaulted:
            action, reason = _VAULT_STEPS[candidate.unvaulted]
            yield VaultChange(candidate.record.name, action, reason, digest, candidate.record)
    for digest, names in sorted(wanted.vaulted.items()):
        if digest not in used and any(wanted.desired.policy.revokes(name, digest) for name in (*names, digest)):
            yield VaultChange(min(names, default=digest), "remove", "revoked", digest)


def ad_hoc_holds(wanted: Wanted) -> Iterator[Hold]:
    for name, digest, decision in wanted.ad_hoc:
        if decision.outcome == "blocked" and not decision.revoked:
            yield Hold(name, "blocked", f"ad hoc, {decision.reason}", f"Add {digest} to policy.revoked.", VAULT)


def rules_of(desired: Desired) -> Values:
    policy = desired.policy._asdict() | {"sandbox": desired.policy.sandbox._asdict()}
    # Earlier releases did not record these keys, and their defaults must not show as a change.
    if not policy["known_hosts"]:
        del policy["known_hosts"]
    for key in ("inputs", "outputs", "projects"):
        if policy["sandbox"][key] == SandboxLimits._field_defaults[key]:
            del policy["sandbox"][key]
    rules = {
        **({"rules": desired.rules} if desired.rules else {}),
        "indexes": desired.data.get("indexes", {}),
        "tiers": desired.data.get("tiers", {}),
        "policy": {key: value for key, value in policy.items() if key not in _ONLY_STEERS_A_PLAN},
    }
    return dict(json.loads(canonical(rules)))  # as the inventory gives it back


def plan_rules(wanted: Wanted, inventory: Inventory) -> Iterator[ValueChange]:
    """A first apply lists none: it has nothing to differ from."""
    rules = rules_of(wanted.desired)
    for section in {**rules, **inventory.rules} if inventory.rules else ():
        before, after = inventory.rules.get(section), rules.get(section, {})
        if before != after:
            yield ValueChange(POLICY, section, "update", before=before, after=after)
