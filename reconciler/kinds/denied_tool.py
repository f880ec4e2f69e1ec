"""A rule of `permissions.deny` in Claude Code's settings, for each tool that a server with no proxy may not offer."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError, Place
from reconciler.model.inventory import Values, by_name
from reconciler.plan.changes import ValueChange
from reconciler.plan.inputs import Known, Reading
from reconciler.plan.kind import About, Decided, Scene, ValueKind
from reconciler.plan.target import Rescuer, Target
from reconciler.storage.json_files import CORRECT_IT, edit_json, mapping_at, read_json
from reconciler.targets.claude_code import settings_file


def _read(target: Target, _known: Known) -> Reading:
    return Reading(dict.fromkeys(map(str, denied_rules(target)), True))


def denied_rules(target: Target) -> list[Any]:
    return _rules_in(read_json(settings_file(target)), target)


def _rules_in(settings: Any, target: Target) -> list[Any]:
    file = settings_file(target)
    rules = mapping_at(settings, file, "permissions").get("deny") or []
    if not isinstance(rules, list):
        raise InputError("bad_config", "`permissions.deny` must be a list", CORRECT_IT, Place(str(file)))
    return rules


def _plan(scene: Scene) -> Decided:
    """A person's rule serves as well as ours, and stays theirs."""
    wanted, owned = set(_wanted_rules(scene)), scene.owned
    absent = sorted(wanted - scene.live.keys())
    changes = [scene.change(rule, "repair" if rule in owned else "create", after=True) for rule in absent]
    changes += [scene.change(rule, "remove", "follows its server") for rule in sorted(owned.keys() - wanted)]
    return Decided(changes=changes, owned=dict.fromkeys((wanted & owned.keys()).union(absent), True))


def _wanted_rules(scene: Scene) -> Iterator[str]:
    for name, owned in by_name(scene.after.values, scene.target.name, MCP_SERVER).items():
        for tool in owned.admission.content.get("other_tools", ()) if owned.admission else ():
            yield re.sub(r"[^A-Za-z0-9_-]", "_", f"mcp__{name}__{tool}")


def _write(target: Target, changes: Sequence[ValueChange], _owned: Values, rescue: Rescuer) -> None:
    file, removed = settings_file(target), [change.name for change in changes if change.action == "remove"]

    def edited(settings: Any) -> Any:
        before = _rules_in(settings, target)
        added = [change.name for change in changes if change.after and change.name not in before]
        after = [*(rule for rule in before if rule not in removed), *added]
        permissions = mapping_at(settings, file, "permissions") | {"deny": after}
        return settings if after == before else settings | {"permissions": permissions}

    edit_json(file, edited, lambda version: rescue.keep_bytes(file.name, version, ".json"))


DENIED_TOOL = ValueKind(
    about=About(name="denied_tool", heading="Denied tools", agents=["claude-code"], follows=MCP_SERVER, guards=True),
    read=_read,
    plan=_plan,
    write=_write,
)
