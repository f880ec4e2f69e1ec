"""The keys of a Hermes target's config.yaml that grant or restrict, as an entry of `settings`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.secrets import command_has_secret, secrets_in_value
from reconciler.app.import_home.reading import TargetsRead
from reconciler.app.import_home.results import ImportedSetting, Remark
from reconciler.hermes import config
from reconciler.hermes.home import Home
from reconciler.model.address import MCP_SERVER, PLUGIN, SETTING, Address
from reconciler.model.errors import InputError
from reconciler.model.hermes_settings import (
    ENABLED_PLUGINS,
    TOOLSET_LISTS,
    DeclaredSetting,
    declared_settings,
    in_order,
    is_among,
    is_list,
    leaves,
    overlap,
)
from reconciler.model.hooks import HOOK
from reconciler.model.inventory import same_value
from reconciler.model.text import some
from reconciler.plan.target import Target

_LISTS = (
    *("command_allowlist", "platform_toolsets.*", "agent.disabled_toolsets", "hooks.*"),
    *("skills.disabled", "skills.platform_disabled.*", "skills.external_dirs"),
)
_SEEN_TO = ("mcp_servers", "mcp_servers.*", "plugins.enabled", "plugins.disabled", "_config_version")


class SettingsImport:
    """For one call of `run`."""

    def __init__(self, target: Target, reading: TargetsRead, pending: PendingState) -> None:
        self._target, self._reading, self._pending = target, reading, pending
        self.imported: list[ImportedSetting] = []
        self.left: list[Remark] = []
        self.notes: list[Remark] = []
        self.adopt: list[str] = []

    def run(self) -> None:
        """Raises when config.yaml cannot be read."""
        values = dict(leaves(_with_text_keys(config.read_config(Home(self._target.root)))))
        others = []
        for key, value in values.items():
            if not _grants_or_restricts(key):
                others += [] if is_among(key, *_SEEN_TO) or value in ({}, None) else [key.partition(".")[0]]
            elif _says_something(key, value):
                self._import(key, value)
        self._import_bundled_plugins()
        if others:
            sections = some(list(dict.fromkeys(others)), 8)
            self.left.append(Remark(self._label("config.yaml", kind=""), f"its other keys, under {sections}"))

    def _label(self, key: str, kind: str = SETTING) -> str:
        address = Address(self._target.name, kind, key)
        return address.full_label if kind else address.label

    def _declared(self) -> Iterator[DeclaredSetting]:
        return (each for each in declared_settings(self._pending.desired) if self._target.name in each.targets)

    def _import(self, key: str, value: Any) -> None:
        label, inventory = self._label(key), self._reading.inventory
        declared = [each for each in self._declared() if overlap(each.key, key)]
        firewalls = inventory.values_on(self._target.name, HOOK).values()
        if any(overlap(key, owned) for owned in inventory.values_on(self._target.name, SETTING)):
            self.left.append(Remark(label, "managed already"))
        elif declared:
            self.left.append(Remark(label, "declared already"))
            if any(each.key == key and not same_value(each.value, in_order(key, value)) for each in declared):
                self.adopt.append(label)
        elif any(text in firewalls for _, text in _texts_in(key, value)):
            self.left.append(Remark(label, "a worker's firewall uses it"))
        elif any(secrets_in_value(name, text) or command_has_secret(text) for name, text in _texts_in(key, value)):
            self.left.append(Remark(label, "it has a secret written out; write ${VARIABLE} there first"))
        elif self._set(key, value):
            self.notes += [Remark(label, text) for text in self._cautions(key, value)]

    def _import_bundled_plugins(self) -> None:
        plugins = [s for s in self._reading.observed.strangers if (s.target, s.kind) == (self._target.name, PLUGIN)]
        known = {plugin.name for plugin in plugins if plugin.has_files}
        known.update(key for each in self._declared() if each.key == ENABLED_PLUGINS for key in each.value)
        if new := [plugin.name for plugin in plugins if plugin.name not in known]:
            entry = self._pending.desired.data.get("settings", {}).get(self._entry_name(), {})
            self._set(ENABLED_PLUGINS, [*entry.get("values", {}).get(ENABLED_PLUGINS, ()), *new])

    def _set(self, key: str, value: Any) -> bool:
        pending, name, targets = self._pending, self._entry_name(), [self._target.name]
        changes: dict[tuple[str, ...], Any] = {("settings", name, "values", key): value}
        if name not in pending.desired.data.get("settings", {}):
            changes = {("settings", name): {"values": {key: value}, **pending.targets_key(SETTING, targets)}}
        try:
            pending.state = pending.after(changes, targets)
        except InputError as error:
            fault = error.faults[0]
            self.left.append(Remark(self._label(key), f"{fault.message.split(': ', 1)[-1]}. {fault.remedy}"))
            return False
        self.imported.append(ImportedSetting(key, name, self._target.name))
        return True

    def _entry_name(self) -> str:
        """One that is free, or that is for this target alone."""
        desired, stem = self._pending.desired, self._target.name[:60]
        for number in count(1):
            name = f"{stem}-{number}" if number > 1 else stem
            entry = desired.data.get("settings", {}).get(name)
            if entry is None:
                break
            targets = self._pending.taking(SETTING, entry.get("targets", desired.policy.targets))
            if targets == [self._target.name] and "groups" not in entry:
                break
        return name

    def _cautions(self, key: str, value: Any) -> Iterator[str]:
        if is_among(key, "hooks.*"):
            yield "a hook's script and the consent to run it do not travel, so each host needs both"
        if is_among(key, "platform_toolsets.*") and (absent := self._undeclared_servers(value)):
            yield f"it names the server {some(absent)}. On a host without that, Hermes offers every other server there"

    def _undeclared_servers(self, toolsets: Sequence[Any]) -> list[str]:
        here, declared = (self._target.name, MCP_SERVER), self._pending.desired.of_kind(MCP_SERVER)
        servers = [each.name for each in self._reading.observed.strangers if (each.target, each.kind) == here]
        return [name for name in servers if name in toolsets and name not in declared]


def _grants_or_restricts(key: str) -> bool:
    return is_among(key, "approvals.*") or (is_among(key, *_LISTS) and is_list(key))


def _says_something(key: str, value: Any) -> bool:
    """An empty list is the default, except of toolsets."""
    return value not in (None, {}) and (value != [] or is_among(key, *TOOLSET_LISTS))


def _with_text_keys(values: Mapping[Any, Any]) -> dict[str, Any]:
    return {str(key): _with_text_keys(value) if isinstance(value, dict) else value for key, value in values.items()}


def _texts_in(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _texts_in(str(key), inner)
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in("", item)
    elif isinstance(value, str):
        yield name, value
