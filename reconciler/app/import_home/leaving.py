"""Why something that is no skill stays out of the desired state, whatever its content."""

from reconciler.app.import_home.results import Remark
from reconciler.model.address import ENABLED_PLUGIN, HOME, MCP_SERVER, PLUGIN
from reconciler.model.hooks import HOOK
from reconciler.plan.inputs import Observed
from reconciler.plan.target import Stranger, Target


def out_of_reach(stranger: Stranger, target: Target) -> Remark | None:
    """What no entry of a desired state could stand for."""
    name = stranger.address.full_label
    if stranger.kind == "profile":
        return Remark(name, "a profile that is no target; `reconcile import --target NAME` reads one")
    if stranger.kind in (HOOK, PLUGIN) and target.agent.name != HOME:
        return Remark(name, f"{target.agent.title}'s hooks and plugins cannot be declared")
    if stranger.kind == HOOK and stranger.part_of is None:
        return Remark(name, "a gateway hook cannot be declared")
    if stranger.kind == MCP_SERVER and stranger.value is None:
        if stranger.owner == "administrator":
            return Remark(name, "in the managed scope")
        return Remark(name, "of one project; only those of `claude mcp add --scope user` are imported")
    return None


def is_setting(stranger: Stranger) -> bool:
    """A shell hook, or an enabled plugin that has no directory."""
    return stranger.part_of is not None


def is_enabled(plugin: Stranger, observed: Observed) -> bool:
    """Hermes takes its key or its name."""
    reading = observed.values.get((plugin.target, ENABLED_PLUGIN))
    keys = {plugin.name, plugin.value.name if plugin.value else ""}
    return reading is not None and not keys.isdisjoint(reading.values.values())
