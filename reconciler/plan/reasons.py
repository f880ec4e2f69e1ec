"""The words in which a plan explains a skill's change."""

from collections.abc import Sequence

from reconciler.model.inventory import Installed
from reconciler.model.spec import SandboxGrant
from reconciler.model.text import some
from reconciler.model.tree import FileChange, short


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
    if _own_config(old) != _own_config(new):
        found.append("its config changed")
    return found


def adoption_remedy(name: str) -> str:
    return f"Rescue it and take its place with --adopt {name}."


def drift_remedy(name: str) -> str:
    return f"Keep it with `reconcile capture {name}`, or undo it with --adopt {name}."


def _new_content(old: Installed, new: Installed) -> str:
    if old.pin and new.pin and old.pin.commit != new.pin.commit:
        return f"commit {old.pin.commit[:7]} -> {new.pin.commit[:7]}"
    return f"content {short(old.digest)} -> {short(new.digest)}"


def _sandbox(sandbox: SandboxGrant | None) -> str:
    if sandbox is None:
        return "no longer sandboxed"
    grants = [name for name, granted in sandbox._asdict().items() if granted]
    return f"sandboxed, with {' and '.join(grants)}" if grants else "sandboxed"


def _own_config(skill: Installed) -> dict[str, object]:
    """What goes to config.yaml is a change of its own."""
    return {key: value for key, value in skill.config.items() if key not in skill.hermes_keys}
