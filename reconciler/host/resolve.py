"""From a desired state, or from a generation, to what one host should hold."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

from reconciler.desired.state import State
from reconciler.host.ad_hoc import read_ad_hoc
from reconciler.host.applied import Applied
from reconciler.host.fetcher import Fetcher
from reconciler.host.generations import Generation
from reconciler.host.intake import examine, examine_one
from reconciler.host.placement import Placement
from reconciler.host.vault import Provenance, Vault
from reconciler.kinds.registry import tree_kind, tree_kinds, value_kinds
from reconciler.model.address import Address
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.inventory import Installed
from reconciler.model.lock import Lock
from reconciler.model.spec import Desired, Skill, applies_to
from reconciler.plan.candidates import Candidate, Content, Examined, Unavailable
from reconciler.plan.gate import revoked_error
from reconciler.plan.inputs import AdHoc, Identity, Wanted
from reconciler.plan.kind import TreeKind
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

Trees = dict[Address, Candidate | Unavailable]


class Resolver:
    """Fetches, audits and gates under the rules of one desired state."""

    def __init__(self, store: Store, state: State, placement: Placement, fetcher: Fetcher) -> None:
        self._store, self._state, self._placement, self._fetcher = store, state, placement, fetcher
        self._desired = state.desired

    def declared(self, host_groups: frozenset[str], identity: Identity) -> Wanted:
        """Raises the faults of local skills and of `config` values together, as one `InputError`."""
        trees: Trees = {}
        faults: list[Fault] = []
        for kind in tree_kinds():
            declarations = [each for each in kind.declared(self._desired).values() if self._is_here(each, host_groups)]
            for declaration, examined in examine(declarations, self._fetch_declared, self._desired):
                try:
                    trees |= self._on_its_targets(kind, declaration, examined)
                except InputError as error:
                    faults += error.faults
        if faults:
            raise InputError.of(dict.fromkeys(faults))
        return self._wanted(trees, dict(self._declared_values(host_groups)), identity)

    def restored(self, generation: Generation, applied: Applied) -> Wanted:
        """What a generation held."""
        old, now = generation.inventory, self._placement.inventory
        records = {address: _with_current_approval(tree, applied.lock) for address, tree in self._served(old.trees)}
        values = {address: owned.value for address, owned in self._served(old.values) if not owned.derived}
        identity = Identity(now.state_name, now.host, old.revision)
        wanted = self._wanted(self._examine_again(records, fetch=True), values, identity)
        return wanted._replace(why_unwanted=f"not in generation {generation.number}")

    def _is_here(self, declaration: Skill, host_groups: frozenset[str]) -> bool:
        return applies_to(declaration.groups, host_groups) and bool(self._targets_of(declaration))

    def _targets_of(self, declaration: Skill) -> list[str]:
        serving = self._placement.serving
        return [serving[name] for name in self._desired.targets_of(declaration) if name in serving]

    def _served(self, entries: Mapping[Address, Any]) -> Iterator[tuple[Address, Any]]:
        for address, entry in entries.items():
            if target := self._placement.serving.get(address.target):
                yield address._replace(target=target), entry

    def _fetch_declared(self, declaration: Skill) -> Content:
        pin = self._state.lock[declaration.name] if declaration.index_name else None
        self._refuse_revoked(declaration.name, pin.digest if pin else "")
        return self._fetcher.pinned(declaration.name, pin) if pin else self._fetcher.local(declaration)

    def _on_its_targets(self, kind: TreeKind, declaration: Skill, examined: Examined | ReconcilerError) -> Trees:
        if declaration.local and isinstance(examined, InputError):
            raise examined  # a fault of the desired state itself
        usable = _usable(declaration.name, examined)
        trees: Trees = {}
        for name in self._targets_of(declaration):
            address, target = Address(name, kind.about.name, declaration.name), self._placement.targets[name]
            if isinstance(usable, Unavailable):
                trees[address] = usable
            else:
                trees[address] = kind.candidate(declaration, usable, self._desired, target)
        return trees

    def _declared_values(self, host_groups: frozenset[str]) -> Iterator[tuple[Address, Any]]:
        for kind in value_kinds():
            for name, (value, groups, targets) in kind.declared(self._desired).items():
                if applies_to(groups, host_groups):
                    yield from self._served({Address(target, kind.about.name, name): value for target in targets})

    def _examine_again(self, records: Mapping[Address, Installed], *, fetch: bool) -> Trees:
        """Versions that were installed before, under today's rules."""

        def read(address: Address) -> Content:
            self._refuse_revoked(address.name, records[address].digest)
            return self._fetcher.installed(records[address], fetch=fetch)

        trees: Trees = {}
        for address, examined in examine(records, read, self._desired):
            usable, target = _usable(address.name, examined), self._placement.targets[address.target]
            if isinstance(usable, Unavailable):
                trees[address] = usable
            else:
                trees[address] = tree_kind(address.kind).candidate_again(
                    records[address], usable, self._desired, target
                )
        return trees

    def _refuse_revoked(self, name: str, digest: str) -> None:
        """Revoked content is not even fetched."""
        if self._desired.policy.revokes(name, digest):
            raise revoked_error(name)

    def _wanted(self, trees: Trees, values: Mapping[Address, Any], identity: Identity) -> Wanted:
        placement = self._placement
        installed = {at: tree for at, tree in placement.inventory.trees.items() if at.target not in placement.held}
        kept = self._examine_again(dict(_may_stay(installed, trees)), fetch=False)
        try:
            ad_hoc, errors = tuple(self._ad_hoc()), tuple[Fault, ...]()
        except DamagedError as error:
            ad_hoc, errors = (), error.faults
        return Wanted(
            desired=self._desired,
            identity=identity,
            targets=self._placement.targets,
            retired=placement.retired,
            held=placement.held,
            trees=trees,
            kept={address: tree for address, tree in kept.items() if isinstance(tree, Candidate)},
            values=values,
            vaulted=vaulted_names(self._store, self._desired),
            ad_hoc=ad_hoc,
            platform=sys.platform,
            errors=errors,
        )

    def _ad_hoc(self) -> Iterator[AdHoc]:
        for name, skill in read_ad_hoc(self._store).items():
            if tree := Vault(self._store).read(skill.pin.digest):
                yield AdHoc(name, tree.digest, examine_one(Content(name, tree, skill.pin), self._desired).decision)


def vaulted_names(store: Store, desired: Desired) -> dict[str, frozenset[str]]:
    """The names under which each digest entered the vault. Only a revocation needs them."""
    vault = Vault(store)
    digests = vault.digests() if desired.policy.revoked else []
    return {digest: vault.provenance.get(digest, Provenance()).names for digest in digests}


def _with_current_approval(record: Installed, lock: Lock) -> Installed:
    """While the same content is still declared, today's approvals alone speak for it."""
    pin = lock.get(record.name)
    return record._replace(approval=None) if pin and pin.digest == record.digest else record


def _may_stay(installed: Mapping[Address, Installed], trees: Trees) -> Iterator[tuple[Address, Installed]]:
    for address, old in installed.items():
        new = trees.get(address)
        if not isinstance(new, Candidate) or new.record.digest != old.digest:
            yield address, old
        elif new.record != old or new.decision.outcome != "admitted":
            # The same content is still declared, so today's approvals speak for it.
            yield address, old._replace(approval=new.record.approval)


def _usable(name: str, examined: Examined | ReconcilerError) -> Examined | Unavailable:
    """A tree that cannot be had delays no other."""
    if isinstance(examined, Examined):
        if examined.inspection.name in (None, name):
            return examined
        message = f"the pinned content is called '{examined.inspection.name}'"
        return Unavailable(Fault("blocked", message, "The lock was edited."), "blocked")
    if examined.code == "newer_format":
        raise examined
    if isinstance(examined, DegradedError):
        return Unavailable(examined.faults[0], None)
    return Unavailable(examined.faults[0], "bad_revision" if examined.code in ("bad_revision", "no_ref") else "blocked")
