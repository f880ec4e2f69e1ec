"""`capture KIND/NAME`, for a plugin, an MCP server, a cron job or a persona."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from reconciler.app.capture.captured import Captured
from reconciler.app.capture.conversion.aftermath import placement_notes, takes_its_place
from reconciler.app.capture.conversion.declaring import IMPORTERS, Taken, declare, declared_name, replace
from reconciler.app.capture.conversion.judging import as_declared, needs_adoption, tree_of
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.app.capture.ignores import ignores_of
from reconciler.app.capture.source import EditSource
from reconciler.app.capture.versions import HostVersion, HostVersions
from reconciler.desired.lockfile import stale_server_fault
from reconciler.desired.state import State
from reconciler.git.checkout import inspect_checkout
from reconciler.hermes import soul
from reconciler.hermes.home import Home
from reconciler.host.placement import Placement
from reconciler.model.address import MCP_SERVER, PERSONA, PLUGIN, Address, full_name
from reconciler.model.errors import InputError, Place, RefusedError
from reconciler.model.gated import bare_name, kind_of, split_name, titled
from reconciler.model.inventory import Inventory
from reconciler.model.tree import compare


class CaptureRequest(NamedTuple):
    name: str  # in full
    rescued: str | None
    target: str | None
    force: bool
    run_servers: bool


def capture_resource(state: State, home: Home, placement: Placement, request: CaptureRequest) -> Captured:
    versions = _versions(home, placement, request)
    version = versions.chosen(request.rescued)
    original = version.original
    _require_declarable(original, state)
    with ignores_of(state.base) as ignores:
        pending = PendingState(state, state.desired.targets, ignores, run_servers=request.run_servers)
        name = declared_name(original, pending)
        if name and original.kind == PERSONA and original.name not in (bare_name(name), soul.FILE):
            message = f"{original.target.name} can have one persona, and the state gives it '{bare_name(name)}'"
            raise InputError("clash", message, f"Capture {name}, or take that entry out first.")
        before = as_declared(name, pending) if name else None
        taken = replace(original, name, pending) if name else declare(original, pending, force=request.force)
    captured = _described(taken, version, before, pending)
    if taken.is_blocked:
        return captured
    if name and not request.force and captured.changes:
        _protect_work(taken, before, _applied_digest(placement.inventory, original, name), state, pending)
    live = next(versions.live_on(original.target), None)
    notes = [*captured.notes, *_notes(taken, live, state, pending)]
    copied = [captured.folder] if pending.has_copies else []
    adopt = live is not None and _needs_flag(taken.name, live, pending)
    return captured._replace(written=[*copied, *pending.write()], notes=notes, adopt=adopt)


def _require_declarable(original: Original, state: State) -> None:
    if why := IMPORTERS[original.kind].why_left(original):
        message = f"{titled(full_name(original.kind, original.name))} cannot be declared: {why}"
        raise InputError("usage", message, "Change that on the host, or leave it unmanaged.", Place(str(original.path)))
    if original.target.name not in state.desired.targets:
        raise InputError("not_found", f"{original.target.name} is no longer a target", "Declare it under `targets`.")


def _versions(home: Home, placement: Placement, request: CaptureRequest) -> HostVersions:
    kind, name = split_name(request.name)
    target, (stem, _, suffix) = request.target, name.rpartition("@")
    if target is None and stem and suffix in placement.targets:
        name, target = stem, suffix  # as a plan spells it
    targets = placement.targets
    if target:
        targets = {target: targets[target]} if target in targets else placement.only([target])
    return HostVersions(home, placement.inventory, targets, kind, name)


def _described(taken: Taken, version: HostVersion, before: Converted | None, pending: PendingState) -> Captured:
    name, original, state = taken.name, version.original, pending.state
    local, place = taken.converted.local, state.desired.place_of(name)
    is_declared_server = kind_of(name) == MCP_SERVER and not taken.is_blocked
    return Captured(
        candidate=taken.candidate,
        source=EditSource(version.how, original.path, None, None, original.target.name),
        folder=state.folder.label(local or "") if local or place is None else place.file,
        changes=compare(tree_of(name, before).listing if before else {}, taken.candidate.record.files),
        notes=taken.converted.notes,
        variables=taken.converted.variables,
        unlisted=is_declared_server and stale_server_fault(state.desired, name, state.servers) is not None,
    )


def _applied_digest(inventory: Inventory, original: Original, name: str) -> str | None:
    address = Address(original.target.name, original.kind, bare_name(name))
    if address in inventory.trees:
        return inventory.trees[address].digest
    owned = inventory.values.get(address)
    return owned.admission.digest if owned and owned.admission else None


def _protect_work(
    taken: Taken, before: Converted | None, applied: str | None, state: State, pending: PendingState
) -> None:
    """What the state has is safe to overwrite when this host was given it, or when Git has it."""
    local = taken.converted.local
    is_elsewhere = local != state.desired.resources[taken.name].local
    if is_elsewhere and pending.is_in_the_way(taken.converted):
        message = "it holds something else"
    elif before is None or tree_of(taken.name, before).digest == applied or _is_committed(state.base):
        return
    else:
        message = f"the state has uncommitted changes, and its {titled(taken.name)} is not what was edited"
    remedy = "Commit or move it first, or overwrite it with --force."
    place = Place(state.folder.label(local)) if local else state.desired.place_of(taken.name)
    raise RefusedError("guard", message, remedy, place)


def _is_committed(folder: Path) -> bool:
    revision = inspect_checkout(folder).revision
    return revision is not None and not revision.endswith("-dirty")


def _notes(taken: Taken, live: HostVersion | None, state: State, pending: PendingState) -> Iterator[str]:
    earlier, resource = state.desired.resources.get(taken.name), pending.desired.resources[taken.name]
    if earlier and earlier.index_name:
        yield f"updates from the index '{earlier.index_name}' stop: `reconcile update` passes over a local plugin"
    if earlier and len(targets := pending.taking(resource.kind, pending.desired.targets_of(resource))) > 1:
        yield f"its entry serves {', '.join(targets)}"
    if resource.kind == PLUGIN and earlier is None and live is None:
        yield "rescue/ does not record a category. If it had one, give its entry that `category`"
    if live:
        yield from placement_notes(resource, live.original)


def _needs_flag(name: str, live: HostVersion, pending: PendingState) -> bool:
    if live.how == "live" and pending.desired.on_drift(name) == "repair":
        return False
    is_replaced = takes_its_place(pending.desired.resources[name], live.original)
    return is_replaced and needs_adoption(name, live.original, pending)
