"""All that a host's agents have, ours or not, each with its owner and the audit's verdict."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from reconciler.app.status import Status
from reconciler.host.inspections import cached_inspection
from reconciler.host.intake import examine, examine_one
from reconciler.host.strangers import content_of, tree_of
from reconciler.host.vault import Vault
from reconciler.kinds.registry import KINDS, gating_of
from reconciler.model.address import ENABLED_PLUGIN, HOME, PLUGIN, SETTING, Address
from reconciler.model.errors import ReconcilerError
from reconciler.model.findings import Verdict
from reconciler.model.hooks import HOOK, named_hooks
from reconciler.model.inventory import Installed, Owned
from reconciler.model.spec import Approval, Desired
from reconciler.plan.candidates import Content, Inspection
from reconciler.plan.gate import Subject, gate
from reconciler.plan.target import Stranger

OURS = "reconciler"


class HostResource(NamedTuple):
    target: str
    kind: str
    name: str
    managed: bool  # by us or, for a stock skill that is unedited, by its agent
    owner: str
    version: str | None = None  # as its author calls it
    commit: str | None = None
    digest: str | None = None
    verdict: Verdict | None = None  # None where there is nothing to audit, or `unaudited` says why
    approval: str | None = None  # its reason
    url: str | None = None
    place: str | None = None  # of what is not ours
    unaudited: str | None = None


def host_resources(status: Status) -> list[HostResource]:
    """What is ours is shown as it was applied; `status.drift` says where the host differs."""
    found = [*_trees(status), *_values(status), *_profiles(status), *_strangers(status)]
    return sorted(found, key=lambda each: (each.target != HOME, each.target, each.kind, each.name, each.place or ""))


def _ours(address: Address, approval: Approval | None = None) -> HostResource:
    return HostResource(*address, managed=True, owner=OURS, approval=approval.reason if approval else None)


def _trees(status: Status) -> Iterator[HostResource]:
    vault, uncached = Vault(status.home.store), []

    def read(address: Address) -> Content | None:
        tree = vault.read(status.inventory.trees[address].digest)
        return Content(address.full_name, tree) if tree else None

    inspections = {}
    for address, tree in status.inventory.trees.items():
        if inspection := cached_inspection(tree.digest, address.kind, status.desired.rules):
            inspections[address] = inspection
        else:
            uncached.append(address)
    for address, examined in examine(uncached, read, status.desired):
        if not isinstance(examined, ReconcilerError):
            inspections[address] = examined.inspection
    for address, tree in status.inventory.trees.items():
        yield _tree(address, tree, inspections.get(address), status.desired)


def _tree(address: Address, tree: Installed, inspection: Inspection | None, desired: Desired) -> HostResource:
    pin = tree.pin
    resource = _ours(address, tree.approval)._replace(
        digest=tree.digest, commit=pin and pin.commit, url=pin and pin.url
    )
    if inspection is None:
        return resource._replace(unaudited="its entry in the vault is damaged or gone")
    subject = Subject(tree.name, tree.digest, pin and pin.url, inspection.whole_audit, pin and pin.llm_verdict)
    return resource._replace(version=inspection.version, verdict=gate(subject, desired).verdict)


def _values(status: Status) -> Iterator[HostResource]:
    """Of what only follows other resources, a hook and a plugin that is merely switched on give a capability."""
    listed = {HOOK, *(kind.about.name for kind in KINDS if kind.about.section)}
    for address, owned in status.inventory.values.items():
        plugin = address._replace(kind=PLUGIN)
        if address.kind in listed:
            yield _value(address, owned, status.desired)
            yield from _hooks_of_setting(address, owned)
        elif address.kind == ENABLED_PLUGIN and plugin not in status.inventory.trees:
            yield _ours(plugin)


def _hooks_of_setting(address: Address, owned: Owned) -> Iterator[HostResource]:
    if address.kind == SETTING and address.name.startswith("hooks."):
        for name, _ in named_hooks(address.name.removeprefix("hooks."), owned.value):
            if name:
                yield _ours(Address(address.target, HOOK, name))


def _value(address: Address, owned: Owned, desired: Desired) -> HostResource:
    gating, admission = gating_of(address.kind), owned.admission
    if gating is None or admission is None:
        return _ours(address)
    decision = examine_one(Content(address.full_name, gating.tree(admission.content)), desired).decision
    version = gating.version(admission.content)
    return _ours(address, admission.approval)._replace(
        version=version, digest=admission.digest, verdict=decision.verdict
    )


def _profiles(status: Status) -> Iterator[HostResource]:
    for target in status.targets.values():
        if target.agent.has_profiles and target.name != HOME:
            yield _ours(Address(HOME, "profile", target.root.name))


def _strangers(status: Status) -> Iterator[HostResource]:
    def read(stranger: Stranger) -> Content | None:
        tree = tree_of(stranger, status.targets, status.observed)
        return Content(stranger.address.full_name, tree) if tree else None

    facts: dict[Stranger, dict[str, Any]] = {}
    for stranger, examined in examine(status.observed.strangers, read, Desired.from_data({})):
        if isinstance(examined, ReconcilerError):
            facts[stranger] = {"unaudited": examined.faults[0].message}
        else:
            content, inspection, decision = examined
            version = inspection.version or _version_of_value(stranger, status)
            facts[stranger] = {"digest": content.tree.digest, "verdict": decision.verdict, "version": version}
    for stranger in status.observed.strangers:
        managed, its_facts = stranger.is_stock, facts.get(stranger, {})
        yield HostResource(*stranger.address, managed, stranger.owner, place=stranger.folder, **its_facts)


def _version_of_value(stranger: Stranger, status: Status) -> str | None:
    gating = gating_of(stranger.kind)
    return gating.version(content_of(stranger, status.targets, status.observed)) if gating else None
