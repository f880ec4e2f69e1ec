"""The one planner: (wanted, inventory, observed) -> Plan."""

from collections.abc import Iterator, Mapping

from reconciler.model.inventory import Installed, Inventory
from reconciler.model.litter import is_bytecode
from reconciler.model.text import count, some
from reconciler.plan.candidates import Candidate, Unavailable
from reconciler.plan.changes import Action, Hold, Plan, ValueChange, VaultChange
from reconciler.plan.folder import removal
from reconciler.plan.inputs import Observed, Overrides, Wanted
from reconciler.plan.skills import SkillPlanner, unwanted
from reconciler.plan.values import (
    Decided,
    Rules,
    config_owners,
    plan_hook,
    plan_manifest,
    plan_pins,
    plan_rules,
    plan_values,
    rules_of,
)

_VAULT_REASONS = {
    "missing": "not in the vault",
    "damaged": "its entry is damaged",
    "other_origin": "checked against a new origin",
}


def make_plan(wanted: Wanted, inventory: Inventory, observed: Observed, overrides: Overrides) -> Plan:
    policy = wanted.desired.policy
    removals = unwanted(wanted, inventory)
    guarded = [] if overrides.allow_removals else _guard(wanted, inventory, observed, removals)
    spared = {(hold.kind, hold.name) for hold in guarded}
    skills = SkillPlanner(wanted, inventory, observed, overrides, {n for n in removals if ("skill", n) not in spared})
    skills.decide()

    config = _plan_config(wanted, inventory, observed, overrides, skills.records, spared)
    rules = Rules(
        overrides.adopt.__contains__, lambda _: policy.on_drift == "repair", lambda n: ("worker", n) not in spared
    )
    workers = plan_values("worker", wanted.workers, inventory.workers, observed.workers, rules)
    hook = wanted.hook if any(worker["firewall"] for worker in workers.owned.values()) else None
    hook = inventory.hook if observed.config is None else hook
    listed = skills.records.keys() if policy.manifest else set[str]()
    values: list[ValueChange] = [
        *plan_pins(skills.records.keys(), inventory, observed),
        *plan_manifest(listed, inventory, observed),
        *config.changes,
        *workers.changes,
        *plan_rules(wanted.desired, inventory),
        *(plan_hook(hook, inventory, observed) if observed.config is not None else ()),
    ]
    result = inventory._replace(
        skills=skills.records,
        config=config.owned,
        workers=workers.owned,
        manifest=tuple(sorted(listed)),
        hook=hook,
        rules=rules_of(wanted.desired),
    )
    return Plan(
        result=result,
        skills=tuple(skills.changes),
        vault=tuple(_plan_vault(wanted, skills.used)),
        values=tuple(values),
        held=(*sorted(skills.held), *_ad_hoc_holds(wanted), *config.held, *workers.held, *guarded),
        skipped=tuple(skills.skipped),
        warnings=(
            *observed.warnings,
            *_revoked_strangers(wanted, inventory, observed),
            *skills.names.warnings(),
            *_warnings(result),
        ),
        errors=(*observed.errors, *wanted.errors, *skills.errors),
        relist=tuple(name for name in inventory.manifest if name in listed and name not in observed.manifest),
        sweep=tuple(_stray_bytecode(skills, observed)),
    )


def _guard(wanted: Wanted, inventory: Inventory, observed: Observed, removals: Mapping[str, str]) -> list[Hold]:
    """A hold for each removal when there are too many. Revocations and followers do not count."""
    policy = wanted.desired.policy
    owned = inventory.skills
    doomed = [
        ("skill", name)
        for name in removals
        if observed.folders.get(owned[name].folder) and not policy.revokes(name, owned[name].digest)
    ]
    doomed += [("worker", name) for name in sorted(inventory.workers.keys() - wanted.workers.keys())]
    doomed += [("config", key) for key in sorted(_dropped_keys(wanted, inventory, removals))]
    if len(doomed) <= policy.max_removals:
        return []
    reason = f"one of {count(len(doomed), 'removal')}, and policy.max_removals is {policy.max_removals}"
    remedy = "If they are meant, apply with --allow-removals or raise policy.max_removals."
    return [Hold(name, "guard", reason, remedy, kind) for kind, name in doomed]


def _dropped_keys(wanted: Wanted, inventory: Inventory, removals: Mapping[str, str]) -> set[str]:
    """The owned config keys that no skill sets any more, other than those of skills that are going."""
    still_set = {key for name in removals for key in inventory.skills[name].hermes_keys}
    for name, skill in wanted.skills.items():
        version = skill.record if isinstance(skill, Candidate) else inventory.skills.get(name)
        still_set.update(version.hermes_keys if version else ())
    return inventory.config.keys() - still_set


def _plan_config(
    wanted: Wanted,
    inventory: Inventory,
    observed: Observed,
    overrides: Overrides,
    records: Mapping[str, Installed],
    spared: set[tuple[str, str]],
) -> Decided:
    if observed.config is None:
        return Decided([], [], inventory.config)
    desired = wanted.desired
    # A held skill keeps its old values, unless one that is not held sets the same key.
    owners = {key: skill for skill in records.values() for key in skill.hermes_keys}
    owners |= config_owners([skill for skill in wanted.records if records.get(skill.name) is skill], desired.places)

    def repair(key: str) -> bool:
        return desired.on_drift(owners[key].name) == "repair"

    def adopt(key: str) -> bool:
        return not overrides.adopt.isdisjoint((key, owners[key].name))

    values = {key: skill.config[key] for key, skill in owners.items()}
    rules = Rules(adopt, repair, lambda key: ("config", key) not in spared)
    return plan_values("config", values, inventory.config, observed.config, rules)


def _plan_vault(wanted: Wanted, used: Mapping[str, Installed]) -> Iterator[VaultChange]:
    for digest, record in sorted(used.items(), key=lambda pair: pair[1].name):
        if state := wanted.unvaulted.get(digest):
            action: Action = "create" if state == "missing" else "repair" if state == "damaged" else "update"
            yield VaultChange(record.name, action, _VAULT_REASONS[state], digest, record)
    if revoked := wanted.desired.policy.revoked:
        for digest, names in sorted(wanted.vaulted.items()):
            if digest not in used and not {digest, *names}.isdisjoint(revoked):
                yield VaultChange(min(names, default=digest), "remove", "revoked", digest)


def _ad_hoc_holds(wanted: Wanted) -> Iterator[Hold]:
    for name, digest, decision in wanted.ad_hoc:
        if decision.outcome == "blocked" and not decision.revoked:
            yield Hold(name, "blocked", f"ad hoc, {decision.reason}", f"Add {digest} to policy.revoked.", "vault")


def _stray_bytecode(skills: SkillPlanner, observed: Observed) -> Iterator[str]:
    """Python would run a planted `.pyc` in place of verified source."""
    sources = {change.name: change.source for change in skills.changes}
    replaced = {change.name for change in skills.changes if change.files}
    for name, skill in skills.records.items():
        live = observed.folders.get(sources.get(name) or skill.folder, {})
        if name not in replaced:
            yield from (f"{skill.folder}/{p}" for p in sorted(live.keys() - skill.files.keys()) if is_bytecode(p))


def _revoked_strangers(wanted: Wanted, inventory: Inventory, observed: Observed) -> Iterator[str]:
    """A revoked skill that someone moved or copied is no longer ours to remove."""
    policy = wanted.desired.policy
    names = {*policy.revoked, *(name for name, s in inventory.skills.items() if policy.revokes(name, s.digest))}
    names.update(name for name, s in wanted.skills.items() if isinstance(s, Unavailable) and s.fault.code == "revoked")
    for stranger in observed.strangers:
        if stranger.name in names:
            yield f"'{stranger.name}' is revoked, but the one at {stranger.folder} is not ours to remove"


def _warnings(result: Inventory) -> Iterator[str]:
    for name, skill in sorted(result.skills.items()):
        if ignored := sorted(skill.config.keys() - set(skill.hermes_keys)):
            yield (
                f"{name}: Hermes ignores the mapping shape of metadata.hermes.config, "
                f"so only `run` and `inject` deliver {some(ignored)}"
            )
    for name, worker in sorted(result.workers.items()):
        if absent := [skill for skill in worker["skills"] if skill not in result.skills]:
            yield f"worker {name} names {some(absent)}, which this host will not have"


def revocations_only(wanted: Wanted, inventory: Inventory, observed: Observed) -> Plan:
    """The plan for a host that is paused, or whose desired state is at fault: revocations do not wait."""
    policy = wanted.desired.policy
    revoked = [skill for _, skill in sorted(inventory.skills.items()) if policy.revokes(skill.name, skill.digest)]
    names = {skill.name for skill in revoked}
    left = {name: skill for name, skill in inventory.skills.items() if name not in names}
    followers = (*plan_pins(left.keys(), inventory, observed), *plan_manifest(left.keys(), inventory, observed))
    return Plan(
        result=inventory._replace(skills=left, manifest=tuple(n for n in inventory.manifest if n in left)),
        skills=tuple(removal(skill, observed.folders.get(skill.folder), "revoked") for skill in revoked),
        vault=tuple(_plan_vault(wanted, {})),
        values=tuple(change for change in followers if change.action == "remove"),
        warnings=tuple(_revoked_strangers(wanted, inventory, observed)),
    )
