"""What the planner is given: what is wanted, what was seen on the host, and the operator's overrides."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Values
from reconciler.model.names import Claim
from reconciler.model.spec import Desired
from reconciler.model.tree import Listing
from reconciler.plan.candidates import Candidate, Unavailable, VaultState
from reconciler.plan.gate import Decision

Owner = Literal["stock", "hub", "AIWG", "agent", "person"]
OWNERS: Mapping[Owner, str] = {
    "stock": "Hermes, as a stock skill",
    "hub": "the Hermes hub",
    "AIWG": "AIWG",
    "agent": "the agent",
    "person": "a person",
}

UNREACHABLE = object()
"""Stands for a config value whose place is taken by something that is not a mapping."""


class AdHoc(NamedTuple):
    name: str
    digest: str
    decision: Decision


class Wanted(NamedTuple):
    desired: Desired
    skills: Mapping[str, Candidate | Unavailable]  # declared for this host
    kept: Mapping[str, Candidate]  # installed versions that may have to stay, under today's rules
    workers: Values
    hook: str | None  # the firewall's command, should a worker need it
    platform: str
    unvaulted: Mapping[str, VaultState]  # by digest
    vaulted: Mapping[str, Collection[str]]  # the names under which each digest entered the vault
    ad_hoc: tuple[AdHoc, ...] = ()
    why_unwanted: str = ""  # of an owned skill that `skills` lacks, where the desired state does not say
    errors: tuple[Fault, ...] = ()

    @property
    def records(self) -> list[Installed]:
        """Each declared skill that could be had, as it would be installed."""
        return [skill.record for skill in self.skills.values() if isinstance(skill, Candidate)]


class Stranger(NamedTuple):
    """A skill on the host that we do not own."""

    name: str
    folder: str  # from the skills root; absolute in one of Hermes's external folders
    owner: Owner

    @property
    def is_external(self) -> bool:
        return self.folder.startswith("/")


class Observed(NamedTuple):
    folders: Mapping[str, Listing]  # each owned or wanted folder that is there
    owners: Mapping[str, Owner]  # of those among them that we do not own
    unusable: Mapping[str, str]  # categories that no folder can be renamed into, and what each is
    strangers: tuple[Stranger, ...]
    claims: tuple[Claim, ...]  # of everything outside our folders
    archived: frozenset[str]
    pins: Mapping[str, bool]  # whether each usage record is as we would write it
    manifest: Mapping[str, bool]  # whether each line is ours
    config: Values | None  # the owned and wanted keys that are set; None when the file cannot be read
    workers: Values
    hook_installed: bool
    warnings: tuple[str, ...] = ()
    errors: tuple[Fault, ...] = ()


class Overrides(NamedTuple):
    adopt: frozenset[str] = frozenset()
    allow_removals: bool = False
