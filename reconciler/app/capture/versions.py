"""Which version of a plugin, a server, a cron job or a persona `capture` takes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from reconciler.app.capture.conversion import originals
from reconciler.app.capture.conversion.records import Original
from reconciler.app.capture.source import chosen_rescue
from reconciler.hermes import soul
from reconciler.hermes.home import Home
from reconciler.host.observe import observe
from reconciler.host.rescue import Rescue, Rescued, filed_as
from reconciler.kinds.registry import tree_kind, value_kind
from reconciler.model.address import CRON_JOB, ENABLED_PLUGIN, PERSONA, PLUGIN, Address, full_name, rescued_as
from reconciler.model.errors import DegradedError, InputError, Place, did_you_mean
from reconciler.model.gated import GATED, titled
from reconciler.model.inventory import Inventory, same_value
from reconciler.model.litter import matches, without_litter
from reconciler.model.text import some
from reconciler.plan.target import Target
from reconciler.storage.folders import scan


class HostVersion(NamedTuple):
    how: Literal["live", "rescued", "unmanaged"]
    original: Original


class HostVersions:
    """Of one name of one kind, on some targets."""

    def __init__(self, home: Home, inventory: Inventory, targets: Mapping[str, Target], kind: str, name: str) -> None:
        self._home, self._inventory, self._targets, self._kind, self._name = home, inventory, targets, kind, name
        self._observed = observe(targets, inventory)

    def chosen(self, rescued: str | None) -> HostVersion:
        """The rescued one that is asked for; else what is live and not as we wrote it; else the newest rescued one."""
        live = [] if rescued else [version for target in self._targets.values() for version in self.live_on(target)]
        if named := [version for version in live if self._is_named(version)]:
            return self._only(named)
        edits = self._rescued_as(self._name)
        if not edits and self._kind == PERSONA and not self._is_owned():
            edits = self._rescued_as(soul.FILE)
        if not edits:
            raise self._nothing_to_capture(rescued)
        newest_of_each = list({edit.target: edit for edit in edits}.values())
        return self._only(list(map(self._read, [chosen_rescue(edits, rescued)] if rescued else newest_of_each)))

    def live_on(self, target: Target) -> Iterator[HostVersion]:
        kind, name = self._kind, self._name
        address, owned = Address(target.name, kind, name), self._inventory.values_on(target.name, kind)
        if record := self._inventory.trees.get(address):
            plugin = originals.of_plugin(name, target, record.folder)
            if (files := scan(plugin.path)) and not matches(files, record.files):
                yield HostVersion("live", plugin)
        elif name in owned:
            reading = self._observed.values.get((target.name, kind))
            value = reading.values.get(name) if reading else None
            if value is not None and not same_value(value, owned[name]):
                yield HostVersion("live", originals.of_value(kind, name, target, value, owned))
        for stranger in self._observed.strangers:
            if (stranger.target, stranger.kind) == (target.name, kind) and originals.is_convertible(stranger):
                original = originals.of_stranger(stranger, target, self._observed, owned)
                if kind == PERSONA or name in (original.name, original.job_id):
                    yield HostVersion("unmanaged", original._replace(name=name) if kind == PERSONA else original)

    def _is_named(self, version: HostVersion) -> bool:
        """An unmanaged SOUL.md answers to any name, but not to that of a persona which we own."""
        return self._kind != PERSONA or version.how == "live" or not self._is_owned()

    def _is_owned(self) -> bool:
        owned = (*self._inventory.trees, *self._inventory.values)
        return any(Address(target, self._kind, self._name) in owned for target in self._targets)

    def _rescued_as(self, name: str) -> list[Rescued]:
        folder = filed_as(rescued_as(self._kind, name))
        return [e for e in Rescue(self._home.store).entries() if e.name == folder and e.target in self._targets]

    def _read(self, edit: Rescued) -> HostVersion:
        original = Original(self._kind, self._name, self._targets[edit.target], edit.path)
        if self._kind == PLUGIN:
            return HostVersion("rescued", original)
        try:
            text = edit.path.read_bytes().decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")
            value: Any = text if self._kind == PERSONA else json.loads(text)
            if self._kind == CRON_JOB:
                value = {"schedule": None, **value["definition"]}
        except (ValueError, KeyError, TypeError) as error:
            message = f"it is no {GATED[self._kind].noun} as we rescue one"
            raise InputError("damaged", message, "Choose another with --rescued.", Place(str(edit.path))) from error
        return HostVersion("rescued", original._replace(value=value))

    def _only(self, found: Sequence[HostVersion]) -> HostVersion:
        """An edit of ours goes before an unmanaged namesake."""
        first, *others = [version for version in found if version.how == "live"] or found
        if differing := [other for other in others if not same_value(_content(other), _content(first))]:
            places = some([str(version.original.path) for version in (first, *differing)])
            target = first.original.target.name
            remedy = f"Choose one, as in --target {target}"
            if any(other.original.target.name == target for other in differing):
                remedy = "Rename or move all but one."
            raise InputError("ambiguous", f"{titled(full_name(self._kind, self._name))} differs in {places}", remedy)
        return first

    def _nothing_to_capture(self, rescued: str | None) -> InputError | DegradedError:
        kind, observed = self._kind, self._observed
        title, seen = titled(full_name(kind, self._name)), observed.trees if kind == PLUGIN else observed.values
        if rescued:
            return InputError("not_found", f"no edit of {title} was rescued", "Leave --rescued out.")
        about = (tree_kind if kind == PLUGIN else value_kind)(kind).about
        takers = [name for name, target in self._targets.items() if about.is_for(target)]
        if observed.errors and any((name, kind) not in seen for name in takers):
            return DegradedError.of(observed.errors)
        if self._is_owned():
            message = f"{title} was not edited on this host, and no edit of it was rescued"
            return InputError("not_found", message, "`reconcile status` lists what has drifted.")
        if kind == PLUGIN and Rescue(self._home.store).has(rescued_as(ENABLED_PLUGIN, self._name)):
            remedy = f"List it in a setting, as in `plugins.enabled: [{self._name}]`."
            return InputError("usage", f"{title} was only switched on, and has no files to capture", remedy)
        if any((each.kind, each.name) == (kind, self._name) for each in observed.strangers):
            return InputError("usage", f"{title} cannot be captured", "`reconcile import` says why.")
        addresses = (*self._inventory.trees, *self._inventory.values, *(s.address for s in observed.strangers))
        known = [address.full_name for address in addresses if address.kind == kind]
        remedy = did_you_mean(full_name(kind, self._name), known, "`reconcile status` lists what is there.")
        return InputError("not_found", f"this host has no {title}", remedy)


def _content(version: HostVersion) -> object:
    original = version.original
    return without_litter(scan(original.path) or {}, {}) if original.kind == PLUGIN else original.value
