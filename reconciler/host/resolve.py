"""From a desired state, or from a generation, to what one host should hold."""

import contextlib
import sys
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from reconciler.desired.state import State
from reconciler.host.ad_hoc import read_ad_hoc
from reconciler.host.applied import Applied
from reconciler.host.fetcher import Fetcher
from reconciler.host.generations import Generation
from reconciler.host.intake import examine, examine_one
from reconciler.host.placement import Placement
from reconciler.host.vault import Provenance, Vault
from reconciler.kinds.registry import gating_of, tree_kind, tree_kinds, value_kinds
from reconciler.model.address import Address
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError
from reconciler.model.gated import bare_name, split_name
from reconciler.model.groups import applies_to
from reconciler.model.inventory import Admission, Installed
from reconciler.model.lock import Lock
from reconciler.model.spec import Desired, Resource
from reconciler.plan.candidates import Candidate, Content, Examined, GatedValue, Unavailable
from reconciler.plan.gate import revoked_error
from reconciler.plan.inputs import AdHoc, Identity, Wanted
from reconciler.plan.kind import Declaration, Gating, TreeKind, ValueKind
from reconciler.plan.rivals import rivalry_faults
from reconciler.plan.target import Target
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store

T = TypeVar("T")
Trees = dict[Address, Candidate | Unavailable]


class Resolver:
    """Fetches, audits and gates under the rules of one desired state."""

    def __init__(self, store: Store, state: State, placement: Placement, fetcher: Fetcher) -> None:
        self._store, self._state, self._placement, self._fetcher = store, state, placement, fetcher
        self._desired = state.desired

    def declared(self, host_groups: frozenset[str], identity: Identity) -> Wanted:
        """Raises the faults of what the desired state itself holds together, as one `InputError`."""
        faults: list[Fault] = []
        trees = self._declared_trees(host_groups, faults)
        values, gated = {}, dict[Address, Admission]()
        for kind in value_kinds():
            here = list(self._declared_values(kind, host_groups))
            faults += rivalry_faults(kind, here, self._desired)
            for address, declaration in here:
                if kind.gating is None:
                    values[address] = declaration.value
                    continue
                try:
                    gated[address] = self._admission_sought(kind.gating, declaration.value)
                except InputError as error:
                    faults += error.faults
        if faults:
            raise InputError.of(dict.fromkeys(faults))
        wanted = self._wanted(trees, values, gated, identity)
        return wanted._replace(unmanaged=self._desired.policy.unmanaged)

    def restored(self, generation: Generation, applied: Applied) -> Wanted:
        """What a generation held."""
        old, now, placement = generation.inventory, self._placement.inventory, self._placement
        trees = _served(old.trees, placement.serving)
        records = {address: _with_current_approval(tree, applied.lock) for address, tree in trees.items()}
        owned = _served(old.values, placement.serving_values)
        values = {address: each.value for address, each in owned.items() if each.admission is None}
        gated = {address: self._sought_again(address, o.admission) for address, o in owned.items() if o.admission}
        identity = Identity(now.state_name, now.host, old.revision)
        wanted = self._wanted(self._examine_again(records, fetch=True), values, gated, identity)
        return wanted._replace(why_unwanted=f"not in generation {generation.number}")

    def _declared_trees(self, host_groups: frozenset[str], faults: list[Fault]) -> Trees:
        trees: Trees = {}
        for kind in tree_kinds():
            declared = self._desired.of_kind(kind.about.name).values()
            here = [each for each in declared if applies_to(each.groups, host_groups) and self._targets_of(kind, each)]
            for resource, examined in examine(here, self._fetch_declared, self._desired):
                try:
                    trees |= self._on_its_targets(kind, resource, examined)
                except InputError as error:
                    faults += error.faults
        return trees

    def _targets_of(self, kind: TreeKind, resource: Resource) -> list[Target]:
        serving, targets = self._placement.serving, self._placement.targets
        served = [targets[serving[name]] for name in self._desired.targets_of(resource) if name in serving]
        return list(filter(kind.about.is_for, served))

    def _fetch_declared(self, resource: Resource) -> Content:
        pin = self._state.lock[resource.name] if resource.index_name else None
        self._refuse_revoked(resource.name, pin.digest if pin else "")
        return self._fetcher.pinned(resource.name, pin) if pin else self._fetcher.local(resource)

    def _on_its_targets(self, kind: TreeKind, resource: Resource, examined: Examined | ReconcilerError) -> Trees:
        if resource.local and isinstance(examined, InputError):
            raise examined  # a fault of the desired state itself
        usable = _usable(resource.name, examined)
        trees: Trees = {}
        for target in self._targets_of(kind, resource):
            address = Address(target.name, *split_name(resource.name))
            if isinstance(usable, Unavailable):
                trees[address] = usable
            else:
                trees[address] = kind.candidate(resource, usable, self._desired, target)
        return trees

    def _declared_values(self, kind: ValueKind, host_groups: frozenset[str]) -> Iterator[tuple[Address, Declaration]]:
        serving, targets = self._placement.serving_values, self._placement.targets
        for declaration in kind.declared(self._desired):
            if applies_to(declaration.groups, host_groups):
                for name in dict.fromkeys(serving[name] for name in declaration.targets if name in serving):
                    if kind.about.is_for(targets[name]):
                        yield Address(name, kind.about.name, declaration.name), declaration

    def _admission_sought(self, gating: Gating, resource: Resource) -> Admission:
        content = self._state.content_of(resource)
        digest, approval = gating.tree(content).digest, self._desired.approvals.get(resource.name)
        return Admission(content, digest, approval if approval and approval.digest == digest else None)

    def _sought_again(self, address: Address, old: Admission) -> Admission:
        """While the same content is still declared, today's approvals alone speak for it."""
        resource, gating = self._desired.resources.get(address.full_name), gating_of(address.kind)
        with contextlib.suppress(InputError):
            if resource and gating and (new := self._admission_sought(gating, resource)).digest == old.digest:
                return new
        return old

    def _gated(self, address: Address, admission: Admission) -> GatedValue:
        gating, target = gating_of(address.kind), self._placement.targets[address.target]
        assert gating
        content = Content(address.full_name, gating.tree(admission.content), earlier_approval=admission.approval)
        decision = examine_one(content, self._desired).decision
        if decision.outcome != "admitted":
            return GatedValue(None, admission, decision)
        return GatedValue(
            value=gating.value(address.name, admission.content, target),
            admission=admission,
            decision=decision,
            cautions=tuple(gating.cautions(admission.content, target)),
            gaps=tuple(gating.gaps(admission.content, target)),
        )

    def _examine_again(self, records: Mapping[Address, Installed], *, fetch: bool) -> Trees:
        """Versions that were installed before, under today's rules."""

        def read(address: Address) -> Content:
            self._refuse_revoked(address.full_name, records[address].digest)
            return self._fetcher.installed(records[address], fetch=fetch)

        trees: Trees = {}
        for address, examined in examine(records, read, self._desired):
            usable, target = _usable(address.full_name, examined), self._placement.targets[address.target]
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

    def _wanted(
        self, trees: Trees, values: Mapping[Address, Any], gated: Mapping[Address, Admission], identity: Identity
    ) -> Wanted:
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
            gated={address: self._gated(address, admission) for address, admission in gated.items()},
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


def _served(entries: Mapping[Address, T], serving: Mapping[str, str]) -> dict[Address, T]:
    return {at._replace(target=serving[at.target]): entry for at, entry in entries.items() if at.target in serving}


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
        if examined.inspection.name in (None, bare_name(name)):
            return examined
        message = f"the pinned content is called '{examined.inspection.name}'"
        return Unavailable(Fault("blocked", message, "The lock was edited."), "blocked")
    if examined.code == "newer_format":
        raise examined
    if isinstance(examined, DegradedError):
        return Unavailable(examined.faults[0], None)
    return Unavailable(examined.faults[0], "bad_revision" if examined.code in ("bad_revision", "no_ref") else "blocked")
