"""Which targets `import` reads, and what it finds there."""

import contextlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.host.following import host_groups
from reconciler.host.observe import observe
from reconciler.host.placement import place_declared
from reconciler.host.recovery import current_inventory
from reconciler.host.targets import locate
from reconciler.kinds.mcp_server import MCP_SERVERS
from reconciler.model.address import HOME, SKILL
from reconciler.model.errors import DegradedError, InputError, Place
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired, TargetSpec
from reconciler.model.tree import SKILL_FILE
from reconciler.plan.inputs import Known, Observed
from reconciler.plan.target import Stranger, Target
from reconciler.targets.hermes import hub
from reconciler.targets.registry import AGENTS


class TargetsRead(NamedTuple):
    specs: Mapping[str, TargetSpec]  # those declared, and those that were named and are not
    targets: Mapping[str, Target]
    strangers: Sequence[Stranger]  # by name; of each name, the home's first
    managed: Collection[str]
    hub_installs: Mapping[str, Mapping[str, dict[str, Any]]]  # by target
    uses: Mapping[tuple[str, str], int]  # of each lower-case name on each target
    passed_over: Mapping[str, str]  # agents that nothing names, with what they have here
    observed: Observed
    inventory: Inventory

    def shares_its_name(self, stranger: Stranger) -> bool:
        return self.uses[stranger.target, stranger.name.lower()] > 1


def read_targets(home: Home, desired: Desired, names: Sequence[str]) -> TargetsRead:
    undeclared = (_spec_for(name, home) for name in names if name not in desired.targets)
    specs = {**desired.targets, **{spec.name: spec for spec in undeclared if spec}}
    inventory = current_inventory(home.store)
    groups = host_groups(home.store, desired, inventory)
    placement = place_declared(home.store, desired._replace(targets=specs), groups, inventory)
    targets = placement.only(names or placement.serving)
    if not any(target.root.is_dir() for target in targets.values()):
        raise _nothing_there(next(iter(targets.values())))
    installs = {name: _hub_installs(target.root) for name, target in targets.items() if target.agent.name == HOME}

    observed = observe(targets, placement.inventory)
    if targets.keys() - {name for name, kind in observed.trees if kind == SKILL}:
        raise DegradedError.of(observed.errors)
    managed = [address for address in placement.inventory.trees if address.target in targets and address.kind == SKILL]
    uses = Counter((address.target, address.name.lower()) for address in managed)
    uses.update((stranger.target, stranger.name.lower()) for stranger in observed.unmanaged_skills)

    def rank(stranger: Stranger) -> tuple[object, ...]:
        is_link = (targets[stranger.target].skills / stranger.folder).is_symlink()
        return stranger.name, is_link, stranger.target != HOME, stranger

    strangers = sorted(observed.unmanaged_skills, key=rank)
    passed_over = {} if names else _undeclared_agents(specs, home)
    ours = {address.name for address in managed}
    return TargetsRead(specs, targets, strangers, ours, installs, uses, passed_over, observed, placement.inventory)


def _undeclared_agents(specs: Mapping[str, TargetSpec], home: Home) -> dict[str, str]:
    undeclared = sorted(AGENTS.keys() - {spec.agent for spec in specs.values()})
    targets = (locate(home.store, TargetSpec(name, agent=name), {}) for name in undeclared)
    return {target.name: what for target in targets if (what := _holdings(target))}


def _holdings(target: Target) -> str:
    nouns = ["skills"] if any(target.skills.glob(f"*/{SKILL_FILE}")) else []
    with contextlib.suppress(InputError, OSError):  # it is no target, so its faults are not ours to report
        if MCP_SERVERS.about.is_for(target) and MCP_SERVERS.read(target, Known()).values:
            nouns.append("MCP servers")
    return " and ".join(nouns)


def _spec_for(name: str, home: Home) -> TargetSpec | None:
    if name in AGENTS:
        return TargetSpec(name, agent=name)
    return TargetSpec(name, agent=HOME, profile=name) if (home.root / "profiles" / name).is_dir() else None


def _hub_installs(root: Path) -> dict[str, dict[str, Any]]:
    installs = hub.read_hub(Home(root))
    if installs is None:
        message = "it is corrupt, so what the hub downloaded cannot be told from what was made here"
        raise InputError("damaged", message, "Correct or restore it.", Place(str(hub.lock_file(Home(root)))))
    return installs


def _nothing_there(target: Target) -> InputError:
    place = Place(str(target.root))
    if target.name != HOME:
        return InputError("not_found", f"the target {target.name} has no directory here", "Check --target.", place)
    remedy = "Name the home with --home or another agent with --target, or start from nothing with `reconcile init`."
    return InputError("not_found", "there is no Hermes home here", remedy, place)
