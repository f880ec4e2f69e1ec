"""The gate's word on what was converted, and whether the next apply takes the original's place unasked."""

import contextlib
from typing import Any

from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.desired.lockfile import stale_server_fault
from reconciler.host.intake import examine_one
from reconciler.kinds.drafts import draft
from reconciler.kinds.registry import gating_of
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError
from reconciler.model.gated import bare_name, kind_of
from reconciler.model.inventory import same_value
from reconciler.model.litter import matches
from reconciler.model.spec import Desired
from reconciler.model.tree import Tree
from reconciler.plan.candidates import Candidate, Content
from reconciler.plan.kind import Material
from reconciler.storage.folders import scan


def judged(name: str, converted: Converted, desired: Desired) -> Candidate:
    """`desired` declares it under that full name."""
    examined = examine_one(Content(name, tree_of(name, converted)), desired)
    return draft(desired.resources[name], examined, desired, lambda _: _content_of(name, converted))


def tree_of(name: str, converted: Converted) -> Tree:
    if gating := gating_of(kind_of(name)):
        return gating.tree(_content_of(name, converted))
    return converted.tree or Tree(())


def as_declared(name: str, pending: PendingState) -> Converted | None:
    """None where the state does not hold its content."""
    if name in pending.taken:
        return pending.taken[name]
    state = pending.state
    resource, entry = state.desired.resources[name], dict(state.desired.entry_of(name))
    if resource.kind == MCP_SERVER:
        is_stale = stale_server_fault(state.desired, name, state.servers) is not None
        return Converted(entry, pin=None if is_stale else state.servers.get(bare_name(name)))
    if gating_of(resource.kind):
        text = state.attachments().get(resource.local) if resource.local else ""
        return None if text is None else Converted(entry, text=text)
    with contextlib.suppress(InputError):
        return Converted(entry, tree=state.local_tree(resource)) if resource.local else None
    return None


def needs_adoption(name: str, live: Original, pending: PendingState) -> bool:
    declared = as_declared(name, pending)
    if declared is None:
        return True
    if gating := gating_of(live.kind):
        return not same_value(live.value, gating.value(bare_name(name), _content_of(name, declared), live.target))
    is_in_place = live.folder == pending.desired.resources[name].folder and not live.path.is_symlink()
    return not (is_in_place and matches(scan(live.path), tree_of(name, declared).listing))


def _content_of(name: str, converted: Converted) -> Any:
    gating = gating_of(kind_of(name))
    return gating.content(Material(converted.entry, converted.text, converted.pin)) if gating else None
