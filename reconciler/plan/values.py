"""Config keys and workers, by the same table as skills; and the pins, lines and hook that follow others."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from reconciler.model.errors import Fault, InputError, Place
from reconciler.model.inventory import Installed, Inventory, Values, canonical
from reconciler.model.spec import Desired
from reconciler.model.tree import parents_of
from reconciler.plan.changes import Hold, ValueChange, ValueKind
from reconciler.plan.inputs import UNREACHABLE, Observed
from reconciler.plan.table import row_for

HOOK_NAME = "firewall"


class Rules(NamedTuple):
    adopt: Callable[[str], bool]
    repair: Callable[[str], bool]
    remove: Callable[[str], bool]


class Decided(NamedTuple):
    changes: list[ValueChange]
    held: list[Hold]
    owned: Values  # afterwards


def plan_values(kind: ValueKind, wanted: Values, owned: Values, live: Values, rules: Rules) -> Decided:
    changes, held, after = [], [], dict(owned)
    for name in sorted(owned.keys() - wanted.keys()):
        if rules.remove(name):
            now = None if live.get(name) is UNREACHABLE else live.get(name)
            edited = now is not None and not _same(now, owned[name])
            changes.append(ValueChange(kind, name, "remove", "no longer declared", now, None, edited))
            del after[name]
    for name, value in sorted(wanted.items()):
        step = _step(ValueChange(kind, name, "update", "", live.get(name), value), owned, rules)
        if isinstance(step, Hold):
            held.append(step)
            continue
        after[name] = value
        if step:
            changes.append(step)
    return Decided(changes, held, after)


def _step(change: ValueChange, owned: Values, rules: Rules) -> ValueChange | Hold | None:
    name, now = change.name, change.before
    if now is UNREACHABLE:
        reason = "config.yaml has a plain value where a mapping above this key belongs"
        return Hold(name, "conflict", reason, "Correct config.yaml.", change.kind)
    remedy = f"Rescue that value and set ours with --adopt {name}."
    row = row_for(
        owned=name in owned,
        present=now is not None,
        equals_desired=_same(now, change.after),
        equals_last_applied=_same(now, owned.get(name)),
    )
    match row:
        case "create" | "adopt" | "update":
            return change._replace(action=row)
        case "restore":
            return change._replace(action="repair", reason="missing")
        case "conflict" if rules.adopt(name):
            return change._replace(action="adopt", reason="was set by a person", rescue=True)
        case "conflict":
            return Hold(name, "conflict", "was set to another value by a person", remedy, change.kind)
        case "drift" if rules.adopt(name) or rules.repair(name):
            return change._replace(action="repair", reason="edited on this host", rescue=True)
        case "drift":
            return Hold(name, "drift", "edited on this host", remedy, change.kind)
        case "nothing":
            return None


def _same(one: Any, other: Any) -> bool:
    return canonical(one) == canonical(other)


def config_owners(skills: Collection[Installed], places: Mapping[str, Place]) -> dict[str, Installed]:
    """The skill that sets each key of config.yaml. All skills share those keys, so they must agree."""
    owners: dict[str, Installed] = {}
    faults = []
    for skill in skills:
        for key in skill.hermes_keys:
            first = owners.setdefault(key, skill)
            if not _same(first.config[key], skill.config[key]):
                message = f"skills '{first.name}' and '{skill.name}' set config {key} to different values"
                remedy = "Hermes keeps one value for each key. Give both the same."
                faults.append(Fault("config", message, remedy, places.get(f"skills/{skill.name}/config")))
    for key, skill in owners.items():
        for outer in (parent.replace("/", ".") for parent in parents_of(key.replace(".", "/"))):
            if outer in owners:
                message = f"skill '{skill.name}' sets config {key}, inside the {outer} of '{owners[outer].name}'"
                faults.append(
                    Fault("config", message, "Set only one of them.", places.get(f"skills/{skill.name}/config"))
                )
    if faults:
        raise InputError.of(faults)
    return owners


def plan_pins(skills: Collection[str], inventory: Inventory, observed: Observed) -> Iterator[ValueChange]:
    for name in sorted(skills):
        if name not in inventory.pins:
            yield ValueChange("pin", name, "create", "keeps the Curator away")
        elif not observed.pins.get(name):
            yield ValueChange("pin", name, "repair", "it was unpinned")
    for name in sorted(inventory.pins.keys() - skills):
        yield ValueChange("pin", name, "remove", "follows its skill")


def plan_manifest(listed: Collection[str], inventory: Inventory, observed: Observed) -> Iterator[ValueChange]:
    for name in sorted(set(listed) - observed.manifest.keys() - set(inventory.manifest)):
        yield ValueChange("manifest", name, "create", "policy.manifest")
    for name in sorted(name for name, ours in observed.manifest.items() if ours and name not in listed):
        yield ValueChange("manifest", name, "remove", "follows its skill and the policy")


def plan_hook(command: str | None, inventory: Inventory, observed: Observed) -> Iterator[ValueChange]:
    old = inventory.hook
    if command is None and old is not None:
        yield ValueChange("hook", HOOK_NAME, "remove", "no worker has a firewall", old)
    elif command is not None and (command != old or not observed.hook_installed):
        change = ValueChange("hook", HOOK_NAME, "create", "a worker has a firewall", old, command)
        yield change._replace(action="repair" if command == old else "update") if old else change


def rules_of(desired: Desired) -> Values:
    """What a host obeys between applies. The rest of the policy only steers a plan."""
    policy = desired.policy._asdict() | {"sandbox": desired.policy.sandbox._asdict()}
    rules = {
        "indexes": desired.data.get("indexes", {}),
        "tiers": desired.data.get("tiers", {}),
        "policy": {key: value for key, value in policy.items() if key not in ("on_drift", "max_removals", "manifest")},
    }
    return dict(json.loads(canonical(rules)))  # as the inventory gives it back


def plan_rules(desired: Desired, inventory: Inventory) -> Iterator[ValueChange]:
    """A first apply lists none: it has nothing to differ from."""
    for section, rules in rules_of(desired).items():
        if inventory.rules and rules != inventory.rules.get(section):
            yield ValueChange("policy", section, "update", "", inventory.rules.get(section), rules)
