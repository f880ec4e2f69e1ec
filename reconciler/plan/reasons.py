"""The words in which a plan explains a tree's change or hold."""

from collections.abc import Sequence
from shlex import quote

from reconciler.model.address import HOME, Address, label_of
from reconciler.model.inventory import Installed
from reconciler.model.spec import SandboxGrant
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE, FileChange, short
from reconciler.plan.changes import Hold
from reconciler.plan.gate import Decision, revoked_error
from reconciler.plan.target import Clash, Target


def origin(skill: Installed) -> str:
    source = f"{skill.tier}, commit {skill.pin.commit[:7]}" if skill.pin else "local"
    return f"{source}, sandboxed" if skill.sandbox else source


def edited(edits: Sequence[FileChange]) -> str:
    return f"edited on this host ({some([f'{path} {change}' for path, change in edits], 3)})"


def differences(old: Installed, new: Installed) -> list[str]:
    found = []
    if old.digest != new.digest:
        found.append(_new_content(old, new))
    if old.folder != new.folder:
        found.append(f"moves from {old.folder} to {new.folder}")
    if old.sandbox != new.sandbox:
        found.append(_sandbox(new.sandbox))
    elif old.run_by != new.run_by and new.run_by and old.digest == new.digest:
        found.append(f"its stand-ins now call {new.run_by[0]}")
    if _own_config(old) != _own_config(new):
        found.append("its config changed")
    return found


def adoption_remedy(address: Address) -> str:
    return f"Rescue it and take its place with --adopt {quote(address.full_label)}."


def drift_remedy(address: Address) -> str:
    elsewhere = "" if address.target == HOME else f" --target {address.target}"
    capture = f"reconcile capture {quote(address.full_name)}{elsewhere}"
    return f"Keep it with `{capture}`, or undo it with --adopt {quote(address.full_label)}."


def gate_hold(address: Address, decision: Decision) -> Hold:
    name = address.full_name
    if decision.outcome == "awaiting_approval":
        remedy = f"Read it, then: reconcile approve {quote(name)} --reason '...'"
    elif decision.revoked:
        remedy = revoked_error(name).faults[0].remedy
    else:
        remedy = f"No approval lifts a FAIL. Update it, revoke it, or: reconcile remove {quote(name)}"
    return Hold.at(address, decision.outcome, decision.reason, remedy)


def standing_clash(clash: Clash, target: Target) -> str:
    label = label_of(clash.name, target.name)
    warning = f"{clash.agent} cannot load '{label}': {clash.ours} clashes with {clash.theirs}"
    if clash.legacy or not clash.theirs.endswith(f"/{SKILL_FILE}"):
        return warning
    return f"{warning}; --adopt {quote(label)} rescues the one that is not ours"


def _new_content(old: Installed, new: Installed) -> str:
    if old.pin and new.pin and old.pin.commit != new.pin.commit:
        return f"commit {old.pin.commit[:7]} -> {new.pin.commit[:7]}"
    return f"content {short(old.digest)} -> {short(new.digest)}"


def _sandbox(sandbox: SandboxGrant | None) -> str:
    if sandbox is None:
        return "no longer sandboxed"
    return f"sandboxed, with {' and '.join(sandbox.rights)}" if sandbox.rights else "sandboxed"


def _own_config(skill: Installed) -> dict[str, object]:
    """What goes into the agent's configuration is a change of its own."""
    return {key: value for key, value in skill.config.items() if key not in skill.agent_keys}
