"""A desired state with edits that are valid and not yet written."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from reconciler.app.capture import copies
from reconciler.app.capture.conversion.records import Converted
from reconciler.app.capture.ignores import Ignores
from reconciler.desired.edit import desired_after, edited_files, save
from reconciler.desired.state import State
from reconciler.kinds.registry import KINDS
from reconciler.model.errors import InputError
from reconciler.model.gated import bare_name
from reconciler.model.litter import matches
from reconciler.model.server import ServerPin
from reconciler.model.spec import Desired, TargetSpec
from reconciler.storage.folders import scan
from reconciler.storage.yaml_edit import Changes, edit_yaml


class PendingState:
    def __init__(self, state: State, specs: Mapping[str, TargetSpec], ignores: Ignores, *, run_servers: bool) -> None:
        self.state, self.ignores, self.run_servers = state, ignores, run_servers
        self.taken: dict[str, Converted] = {}  # by full name
        self.secrets: dict[str, dict[str, str]] = {}  # by target: the values that were given a variable
        self._before, self._specs = state, specs
        self._folders: dict[Path, copies.Replacement] = {}
        self._attachments: dict[Path, bytes] = {}

    @property
    def desired(self) -> Desired:
        return self.state.desired

    def after(self, changes: Changes, targets: Sequence[str] = ()) -> State:
        """With `targets` declared too. A path of more than two keys is inside an entry, and keeps its comments."""
        state = self.state
        entries: dict[tuple[str, ...], Any] = {path: value for path, value in changes.items() if len(path) == 2}
        entries |= target_entries(targets, state.desired, self._specs)
        files = {**state.files, **edited_files(state, entries)}
        for path, value in changes.items():
            if len(path) > 2:
                file = state.desired.places[f"{path[0]}/{path[1]}"].file
                files[file] = edit_yaml(files[file], {path: value}, file)
        try:
            return state._replace(files=files, desired=desired_after(state, files))
        except InputError as error:  # its places are in files that were never written
            raise InputError.of(fault._replace(place=None) for fault in error.faults) from error

    def targets_key(self, kind: str, targets: Sequence[str]) -> dict[str, list[str]]:
        """Empty where the policy says the same."""
        usual = self.taking(kind, self.desired.policy.targets)
        return {} if set(targets) == set(usual) else {"targets": list(targets)}

    def taking(self, kind: str, targets: Sequence[str]) -> list[str]:
        """Those whose agent takes that kind."""
        agents = next(each.about.agents for each in KINDS if each.about.name == kind)
        return [name for name in targets if agents is None or self._specs[name].agent in agents]

    def is_in_the_way(self, converted: Converted) -> bool:
        """Whether the state has something else where its file or its directory would go."""
        if converted.local is None or not os.path.lexists(path := copies.target_of(self.state, converted.local)):
            return False
        if converted.tree:
            return not matches(scan(path), converted.tree.listing)
        return not path.is_file() or path.read_bytes().replace(b"\r\n", b"\n") != _bytes_of(converted)

    def take(self, name: str, converted: Converted, state: State) -> None:
        """`state` declares it."""
        if converted.local:
            path = copies.target_of(state, converted.local)
            if not os.path.lexists(path) or self.is_in_the_way(converted):
                self._stage(path, converted)
        self.state = state._replace(lock={other: pin for other, pin in state.lock.items() if other != name})
        self.taken[name] = converted
        if converted.pin:
            self.pin(name, converted.pin)

    def pin(self, name: str, pin: ServerPin) -> None:
        self.state = self.state._replace(servers={**self.state.servers, bare_name(name): pin})
        if name in self.taken:
            self.taken[name] = self.taken[name]._replace(pin=pin)

    def write(self) -> list[str]:
        """All of it or nothing. Returns the YAML files that changed, and the lock."""
        before, state = self._before, self.state
        files = {Path(file): content for file, content in state.files.items() if content != before.files.get(file)}
        lock = state.lock if state.lock != before.lock else None
        with copies.placed(self._folders):
            saved = save(before, {}, lock, files | self._attachments, servers=state.servers)
        return [*map(str, files), *saved]

    @property
    def has_copies(self) -> bool:
        return bool(self._folders or self._attachments)

    def _stage(self, path: Path, converted: Converted) -> None:
        if converted.tree:
            self._folders[path] = copies.Replacement(converted.tree)
        else:
            self._attachments[path] = _bytes_of(converted)


def target_entries(
    targets: Sequence[str], desired: Desired, specs: Mapping[str, TargetSpec]
) -> dict[tuple[str, ...], Any]:
    """Of those that the desired state lacks."""
    lacking = [specs[name] for name in sorted(set(targets) - desired.targets.keys())]
    return {("targets", s.name): {"agent": s.agent, "profile": s.profile} if s.profile else {} for s in lacking}


def _bytes_of(converted: Converted) -> bytes:
    return converted.text.encode(errors="backslashreplace")
