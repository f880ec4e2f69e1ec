"""The desired state after validation. `schemas/desired-state.schema.json` documents each key."""

import posixpath
from collections import ChainMap
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any, Literal, NamedTuple, cast

from reconciler.model.address import HOME, SKILL, full_name
from reconciler.model.bases import BaseSpec
from reconciler.model.errors import Place
from reconciler.model.gated import GATED, bare_name, entry_path, kind_of, usual_spelling
from reconciler.model.groups import groups_of
from reconciler.model.lock import DEFAULT_SOURCE
from reconciler.model.names import folder_name
from reconciler.model.revocations import match_key, match_keys
from reconciler.model.urls import source_key
from reconciler.model.worker import Worker

OnDrift = Literal["repair", "hold"]
OnUnmanaged = Literal["report", "hold", "quarantine"]


class Index(NamedTuple):
    name: str
    url: str | None = None
    ref: str | None = None
    path: str = ""
    snapshot: str | None = None  # a file of the desired state, in place of a `url`
    type: str = DEFAULT_SOURCE
    downloads: tuple[str, ...] = ()  # other places that it may send us to

    @property
    def location(self) -> str:
        return self.url or self.snapshot or ""


class TargetSpec(NamedTuple):
    name: str
    agent: str
    profile: str | None = None  # of Hermes
    groups: tuple[str, ...] = ()


class Tier(NamedTuple):
    name: str
    sources: tuple[str, ...] = ()
    approval: Literal["auto", "required"] = "required"
    sandbox: bool = True
    accept: tuple[str, ...] = ()  # rules whose WARNs do not count


UNTRUSTED = Tier("untrusted")
LOCAL = Tier("local", approval="auto", sandbox=False)


class SandboxGrant(NamedTuple):
    network: bool = False
    workdir: bool = False
    image: str | None = None  # in place of the policy's
    env: tuple[str, ...] = ()  # the caller's variables that it receives

    @property
    def rights(self) -> list[str]:
        """Each thing that it grants, in words."""
        switches = {"network": self.network, "workdir": self.workdir, f"image {self.image}": self.image}
        return [*(right for right, granted in switches.items() if granted), *(f"${name}" for name in self.env)]

    def within(self, other: "SandboxGrant") -> "SandboxGrant":
        """What both grant."""
        return SandboxGrant(
            network=self.network and other.network,
            workdir=self.workdir and other.workdir,
            image=self.image if self.image == other.image else None,
            env=tuple(name for name in self.env if name in other.env),
        )


class Resource(NamedTuple):
    """A declaration whose content meets the gate. Only a skill can have every field."""

    name: str  # in full
    index_name: str | None = None
    local: str | None = None  # the directory or the file of the desired state that it brings along
    path: str | None = None
    ref: str | None = None
    exclude: tuple[str, ...] = ()
    category: str | None = None
    groups: tuple[str, ...] = ()
    config: Mapping[str, Any] = {}
    on_drift: OnDrift | None = None
    sandbox: SandboxGrant | None = None
    targets: tuple[str, ...] = ()  # none means those of the policy
    adopt: bool = False

    @property
    def kind(self) -> str:
        return kind_of(self.name)

    @property
    def folder(self) -> str:
        """Where it lives, from the root of its kind, for an agent that has categories."""
        return posixpath.join(self.category or "", folder_name(bare_name(self.name)))


class Waiver(NamedTuple):
    rule: str
    file: str


class Approval(NamedTuple):
    digest: str
    reason: str
    waive: tuple[Waiver, ...] = ()


class SandboxLimits(NamedTuple):
    image: str = "python:3.12-slim"
    memory: str = "512m"
    timeout: int = 120
    inputs: tuple[str, ...] = (".",)  # the directories from which a caller may pass files in
    outputs: tuple[str, ...] = (".",)  # and those into which a script's files may be brought
    projects: tuple[str, ...] = ("/",)  # where a model may put the caller's directory, through `reconcile mcp`


class Policy(NamedTuple):
    on_drift: OnDrift = "repair"
    max_removals: int = 10
    manifest: bool = False
    allow_waivers: bool = False
    revoked: tuple[str, ...] = ()
    ad_hoc_skills: bool = True
    ad_hoc_workers: bool = False
    default_engine: str = "claude-code"
    llm_review: bool = False
    sandbox: SandboxLimits = SandboxLimits()
    targets: tuple[str, ...] = (HOME,)
    revoked_because: Mapping[str, str] = {}  # the comment on each entry of `revoked`
    cooldown: str = "0d"
    unmanaged: OnUnmanaged = "report"
    known_hosts: tuple[str, ...] = ()

    def knows(self, host: str) -> bool:
        return any(fnmatchcase(host, known) for known in self.known_hosts)

    @property
    def cooldown_seconds(self) -> int:
        return int(self.cooldown[:-1]) * 3600 * (24 if self.cooldown.endswith("d") else 1)

    def revokes(self, name: str, digest: str = "") -> bool:
        return bool(self.revoked) and (digest in self.revoked or match_key(name) in match_keys(self.revoked))


class Desired(NamedTuple):
    name: str | None
    indexes: Mapping[str, Index]
    tiers: Mapping[str, Tier]
    groups: Mapping[str, tuple[str, ...]]
    targets: Mapping[str, TargetSpec]  # the home first
    skills: Mapping[str, Resource]
    other_resources: Mapping[str, Resource]  # by their full names
    approvals: Mapping[str, Approval]
    policy: Policy
    workers: Mapping[str, Worker]
    data: Mapping[str, Any]  # the merged files as plain data, which is the form that a host stores
    places: Mapping[str, Place]  # by "skills/gcloud", "skills/gcloud/config/region" and so on
    within: frozenset[str] = frozenset()  # the groups whose overrides were applied to it

    @classmethod
    def from_data(cls, data: Mapping[str, Any], places: Mapping[str, Place] | None = None) -> "Desired":
        """Build from data that has passed the schema."""

        def entries(section: str) -> list[tuple[str, Any]]:
            return sorted(data.get(section, {}).items())

        targets: list[tuple[str, Any]] = [(HOME, {}), *entries("targets")]
        policy = _frozen(data.get("policy", {}))
        policy["sandbox"] = SandboxLimits(**_frozen(policy.get("sandbox", {})))
        return cls(
            name=data.get("name"),
            indexes={name: _index(name, entry) for name, entry in entries("indexes")},
            tiers={name: Tier(name, **_frozen(entry)) for name, entry in entries("tiers")},
            groups={name: tuple(patterns) for name, patterns in entries("groups")},
            targets={name: _target(name, entry) for name, entry in targets},
            skills={name: _skill(name, entry) for name, entry in entries("skills")},
            other_resources={resource.name: resource for resource in _other_resources(data)},
            approvals={usual_spelling(name): _approval(entry) for name, entry in entries("approvals")},
            policy=Policy(**policy),
            workers={name: Worker.from_data(name, entry) for name, entry in entries("workers")},
            data=data,
            places=places or {},
        )

    @property
    def resources(self) -> Mapping[str, Resource]:
        """Of every kind that meets the gate, by full name."""
        return ChainMap(cast("dict[str, Resource]", self.other_resources), cast("dict[str, Resource]", self.skills))

    @property
    def overrides(self) -> Mapping[str, Mapping[str, Any]]:
        """By group, as data."""
        overrides: Mapping[str, Mapping[str, Any]] = self.data.get("overrides", {})
        return overrides

    @property
    def rules(self) -> Mapping[str, Mapping[str, Any]]:
        """Those that it adds to the audit, as data."""
        rules: Mapping[str, Mapping[str, Any]] = self.data.get("rules", {})
        return rules

    @property
    def extends(self) -> list[BaseSpec]:
        return [BaseSpec(**entry) for entry in self.data.get("extends", ())]

    @property
    def own_revocations(self) -> list[str]:
        """Without those that only a base gives."""
        inherited = {*self.data.get("revoked_by_bases", ()), *self.data.get("revoked_at_tips", ())}
        return [entry for entry in self.policy.revoked if entry not in inherited]

    def revoking_at_tips(self, revoked: Mapping[str, str]) -> "Desired":
        """With what the tips of its bases revoke, and why, in place of what they revoked before."""
        earlier = set(self.data.get("revoked_at_tips", ()))
        kept = [entry for entry in self.policy.revoked if entry not in earlier]
        added = sorted(revoked.keys() - set(kept))
        if not (earlier or added):
            return self
        reasons = {entry: why for entry, why in self.policy.revoked_because.items() if entry not in earlier}
        reasons |= {entry: revoked[entry] for entry in added if revoked[entry]}
        policy = {**self.data.get("policy", {}), "revoked": [*kept, *added], "revoked_because": reasons}
        data = {**self.data, "policy": policy, "revoked_at_tips": added}
        return Desired.from_data(data, self.places)._replace(within=self.within)

    def of_kind(self, kind: str) -> dict[str, Resource]:
        """By bare name."""
        return {bare_name(name): resource for name, resource in self.resources.items() if resource.kind == kind}

    def entry_of(self, name: str) -> Mapping[str, Any]:
        section, key = entry_path(name)
        entry: Mapping[str, Any] = self.data[section][key]
        return entry

    def is_builtin(self, name: str) -> bool:
        """Whether that resource is declared as this program's own MCP server."""
        return name in self.other_resources and bool(self.entry_of(name).get("builtin"))

    def place_of(self, name: str, *keys: str) -> Place | None:
        return self.places.get("/".join((*entry_path(name), *keys)))

    def approval_key(self, name: str) -> str:
        """As `approvals` spells it."""
        spelled_out = f"{SKILL}/{name}"
        return spelled_out if spelled_out in self.data.get("approvals", {}) else name

    def tier_of(self, url: str | None) -> Tier:
        """The tier whose source matches the most of `url`. A local skill has no URL."""
        if url is None:
            return LOCAL
        key = source_key(url)
        best, longest = UNTRUSTED, 0
        for tier in self.tiers.values():
            for source in map(source_key, tier.sources):
                if len(source) > longest and key[: len(source)] == source:
                    best, longest = tier, len(source)
        return best

    def on_drift(self, name: str) -> OnDrift:
        resource = self.resources.get(name)
        return (resource and resource.on_drift) or self.policy.on_drift

    def targets_of(self, resource: Resource) -> tuple[str, ...]:
        """Those of the policy may include some whose agent does not take its kind."""
        return resource.targets or self.policy.targets

    def index_of(self, resource: Resource) -> Index:
        return self.indexes[resource.index_name or ""]

    def source_of(self, resource: Resource) -> tuple[str, str | None]:
        """The URL and the ref that an indexed resource follows."""
        index = self.index_of(resource)
        return index.url or "", resource.ref or index.ref

    def groups_of(self, host: str, given: Collection[str] = ()) -> frozenset[str]:
        return groups_of(self.groups, host, given)


def _frozen(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}


def _index(name: str, entry: Mapping[str, Any]) -> Index:
    return Index(name, **_frozen({**entry, "type": "snapshot"} if "snapshot" in entry else entry))


def _target(name: str, entry: Mapping[str, Any]) -> TargetSpec:
    return TargetSpec(name, **_frozen({"agent": name, **entry}))


def _skill(name: str, entry: Mapping[str, Any]) -> Resource:
    fields = _frozen(entry)
    if "sandbox" in fields:
        fields["sandbox"] = SandboxGrant(**_frozen(fields["sandbox"]))
    return Resource(name, fields.pop("index", None), **fields)


def _other_resources(data: Mapping[str, Any]) -> Iterator[Resource]:
    for kind, gated in GATED.items():
        for name, entry in sorted(data.get(gated.section, {}).items()) if kind != SKILL else ():
            fields = {key: value for key, value in _frozen(entry).items() if key in Resource._fields}
            if "index" in entry:  # unlike a skill, it is not looked for
                fields.setdefault("path", data["indexes"][entry["index"]].get("path", "."))
            if "script" in entry:
                fields["local"] = entry["script"]
            yield Resource(full_name(kind, name), entry.get("index"), **fields)


def _approval(entry: Mapping[str, Any]) -> Approval:
    return Approval(entry["digest"], entry["reason"], tuple(Waiver(**w) for w in entry.get("waive", ())))
