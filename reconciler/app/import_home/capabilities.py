"""Importing all that is no skill. It comes after the skills, which cron jobs name."""

import contextlib
from collections import Counter

from reconciler.app.capture.conversion import originals, servers
from reconciler.app.capture.conversion.aftermath import placement_notes, takes_its_place
from reconciler.app.capture.conversion.declaring import IMPORTERS, declare, declared_name
from reconciler.app.capture.conversion.judging import as_declared, judged, needs_adoption
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import NeededVariable, Original
from reconciler.app.edits import Edit
from reconciler.app.import_home import leaving
from reconciler.app.import_home.reading import TargetsRead
from reconciler.app.import_home.results import Imported, ImportedSetting, Remark
from reconciler.app.import_home.settings import SettingsImport
from reconciler.desired.lockfile import stale_server_fault
from reconciler.kinds.mcp_server.spelling import is_proxied
from reconciler.model.address import ENABLED_PLUGIN, HOME, MCP_SERVER, PLUGIN, SKILL, Address, label_of
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, disk_fault
from reconciler.model.gated import GATED, bare_name, kind_of
from reconciler.model.progress import tracked
from reconciler.model.server import Server
from reconciler.plan.target import Stranger


class CapabilityImport:
    """For one call of `run`."""

    def __init__(self, reading: TargetsRead, pending: PendingState) -> None:
        self._reading, self._pending = reading, pending
        strangers = (each for each in reading.observed.strangers if each.kind != SKILL and not each.is_stock)
        self._strangers = sorted(strangers, key=lambda each: (each.kind, each.target != HOME, each.target, each.name))
        self._uses = Counter(each.address for each in self._strangers if each.has_files)
        self._claimed: list[Address] = []  # the declarations that stand for something here
        self._edits: dict[str, Edit] = {}
        self._left: list[Remark] = []
        self._notes: list[Remark] = []
        self._adopt: list[str] = []
        self._variables: list[NeededVariable] = []
        self._settings: list[ImportedSetting] = []
        self._errors: list[Fault] = list(reading.observed.errors)

    def run(self, skills: Imported) -> Imported:
        self._leave_managed()
        for stranger in tracked(self._strangers, "Importing", lambda stranger: stranger.name):
            label = stranger.address.full_label
            try:
                self._consider(stranger)
            except InputError as error:
                self._edits[label] = Edit(label, "skipped", fault=error.faults[0])
            except (DegradedError, OSError) as error:
                fault = error.faults[0] if isinstance(error, DegradedError) else disk_fault(error)
                self._errors.append(fault._replace(message=f"{label}: {fault.message}"))
        self._import_settings()
        return self._added_to(skills)

    def _added_to(self, skills: Imported) -> Imported:
        state, names = self._pending.state, list(dict.fromkeys(address.full_name for address in self._claimed))
        of_servers = [name for name in names if kind_of(name) == MCP_SERVER]
        unlisted = [name for name in of_servers if stale_server_fault(state.desired, name, state.servers)]
        unapproved = [e.name for e in skills.edits.skills if e.decision and e.decision.outcome == "awaiting_approval"]
        unapproved += filter(self._awaits_approval, names)
        files = list(dict.fromkeys([*skills.edits.files, *self._pending.write()]))
        return skills._replace(
            edits=skills.edits._replace(skills=[*skills.edits.skills, *self._edits.values()], files=files),
            left=[*skills.left, *dict.fromkeys(self._left)],
            notes=[*skills.notes, *dict.fromkeys(self._notes)],
            adopt=[*skills.adopt, *dict.fromkeys(self._adopt)],
            errors=list(dict.fromkeys([*skills.errors, *self._errors])),
            settings=self._settings,
            variables=self._variables,
            unlisted=unlisted,
            unapproved=unapproved,
        )

    def _awaits_approval(self, name: str) -> bool:
        declared = as_declared(name, self._pending) if GATED[kind_of(name)].needs_approval else None
        return bool(declared and judged(name, declared, self._pending.desired).decision.outcome == "awaiting_approval")

    def _leave_managed(self) -> None:
        inventory = self._reading.inventory
        for address in sorted((*inventory.trees, *inventory.values)):
            if address.kind in IMPORTERS and address.target in self._reading.targets:
                self._left.append(Remark(address.full_name, "managed already"))
                if address.full_name not in self._pending.desired.resources:
                    text = "this state does not declare it, so its apply would remove it"
                    self._notes.append(Remark(address.full_name, text))

    def _consider(self, stranger: Stranger) -> None:
        target, observed = self._reading.targets[stranger.target], self._reading.observed
        if remark := leaving.out_of_reach(stranger, target):
            self._left.append(remark)
        elif not leaving.is_setting(stranger):
            owned = self._reading.inventory.values_on(target.name, stranger.kind)
            original = originals.of_stranger(stranger, target, observed, owned)
            if why := self._why_left(stranger, original):
                self._left.append(Remark(stranger.address.full_label, why))
            else:
                self._import(original)

    def _why_left(self, stranger: Stranger, original: Original) -> str:
        observed = self._reading.observed
        if stranger.kind == PLUGIN and (stranger.target, ENABLED_PLUGIN) not in observed.values:
            return "config.yaml cannot be read, to tell whether it is enabled"
        if stranger.kind == PLUGIN and not leaving.is_enabled(stranger, observed):
            return "not enabled"
        if self._uses[stranger.address] > 1:
            message = "several directories have a plugin of that name, and Hermes loads any one of them"
            raise InputError("clash", message, "Move all but one out of plugins/.")
        if stranger.kind == MCP_SERVER and is_proxied(original.value):
            return "it starts our proxy, but this home's records do not have it"
        return IMPORTERS[stranger.kind].why_left(original)

    def _import(self, original: Original) -> None:
        here = original.target.name, original.kind
        others = (*(each.address for each in self._strangers), *self._claimed)
        neighbours = {address.name for address in others if (address.target, address.kind) == here}
        name = declared_name(original, self._pending, neighbours)
        if name:
            self._already_declared(original, name)
        else:
            name = self._declare(original, neighbours)
        if name:
            self._claimed.append(Address(*here, bare_name(name)))
            resource = self._pending.desired.resources[name]
            self._notes += [Remark(name, text) for text in placement_notes(resource, original)]
            if takes_its_place(resource, original) and needs_adoption(name, original, self._pending):
                self._adopt.append(name)

    def _declare(self, original: Original, neighbours: set[str]) -> str | None:
        taken = declare(original, self._pending, neighbours)
        if taken.is_blocked:
            label = label_of(taken.name, original.target.name)
            self._edits[label] = Edit.of(taken.candidate, "refused")._replace(name=label)
            return None
        is_new = taken.name in self._pending.taken
        self._edits[taken.name] = Edit.of(taken.candidate, "added" if is_new else "updated")
        self._notes += [Remark(taken.name, text) for text in taken.converted.notes]
        self._variables += taken.converted.variables
        return taken.name

    def _already_declared(self, original: Original, name: str) -> None:
        if original.kind != MCP_SERVER or not self._complete_server(original, name):
            self._left.append(Remark(name, "declared already"))

    def _complete_server(self, original: Original, name: str) -> bool:
        """Whether it got the pin that it lacked. Here the secrets are at hand, which they are not for `lock`."""
        pending = self._pending
        declared = Server.from_data(bare_name(name), pending.desired.entry_of(name))
        found = servers.launch_of(original, declared.name, pending)
        if found.server.launch != declared.launch:
            return False
        self._variables += found.needed
        if not stale_server_fault(pending.desired, name, pending.state.servers):
            return False
        if declared.command and not pending.run_servers:
            return False
        try:
            pending.pin(name, servers.listed_pin(original, found._replace(server=declared), pending))
        except ReconcilerError as error:
            self._notes.append(Remark(name, f"it could not be listed: {error.faults[0].message}"))
            return False
        if converted := as_declared(name, pending):
            self._edits[name] = Edit.of(judged(name, converted, pending.desired), "pinned")
        return True

    def _import_settings(self) -> None:
        for target in self._reading.targets.values():
            if target.agent.name == HOME:
                settings = SettingsImport(target, self._reading, self._pending)
                with contextlib.suppress(InputError, OSError):  # observing the target has reported it
                    settings.run()
                self._settings += settings.imported
                self._left += settings.left
                self._notes += settings.notes
                self._adopt += settings.adopt
