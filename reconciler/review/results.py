"""What a check found."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.model.differences import FieldChange
from reconciler.model.errors import DegradedError, Fault, Place, ReconcilerError
from reconciler.model.findings import Capabilities, Finding
from reconciler.model.lock import Pin, UpstreamHistory
from reconciler.model.spec import Resource, Waiver
from reconciler.model.trust import TrustChange
from reconciler.plan.gate import Decision


class Objection(NamedTuple):
    """Why hosts would hold a skill, and what its author can do about it."""

    name: str
    code: Literal["awaiting_approval", "blocked", "conflict", "bad_revision"]
    reason: str
    cleared_by: Literal["approve", "update", "remove"] | None  # the command; None when it takes an edit
    advice: str = ""  # only our own words, so it may be shown as Markdown
    place: Place | None = None
    waive: tuple[Waiver, ...] = ()  # what `approve` must waive
    group: str | None = None  # when only that group's hosts would


class FileDiff(NamedTuple):
    path: str
    change: str  # added, removed, modified or mode
    is_code: bool
    lines: Sequence[str] | None  # None when the report had no room for them


class SkillChange(NamedTuple):
    name: str
    action: Literal["added", "updated", "reconfigured", "removed"]
    pin: Pin | None = None
    previous: Pin | None = None
    settings: Sequence[FieldChange] = ()
    history: UpstreamHistory | None = None
    findings: tuple[Finding, ...] = ()  # the new ones
    capabilities: Capabilities = Capabilities()  # the new ones
    files: Sequence[FileDiff] = ()
    licence: str | None = None
    group: str | None = None  # when it is only for that group


Hosts = Literal["staying", "joining", "leaving"]


class GroupChange(NamedTuple):
    group: str | None  # None for the hosts that are in no group
    hosts: Hosts
    gains: tuple[str, ...]
    loses: tuple[str, ...]
    changes: tuple[str, ...]
    example: str | None = None  # the name of a host that would join or leave


class Judged(NamedTuple):
    """A skill with its real digest and today's verdict or, where it is taken on trust, with the lock's."""

    skill: Resource
    digest: str
    decision: Decision
    place: Place | None  # its digest in the lock, or a local skill's declaration
    folder: str | None  # of a local tree


class Comparison(NamedTuple):
    ref: str
    commit: str
    has_state: bool


class Review(NamedTuple):
    root: Path  # the top of the repository, from which a forge counts paths
    state_option: str | None = None  # what a command needs as --state to find this state
    base: Comparison | None = None
    declared: int = 0
    judged: dict[str, Judged] = {}
    trust: Sequence[TrustChange] = ()
    changes: Sequence[SkillChange] = ()
    held: Sequence[Objection] = ()  # sorted by name
    errors: Sequence[Fault] = ()  # in the arguments or the desired state
    unchecked: Sequence[Fault] = ()  # what could not be checked this time
    warnings: Sequence[Fault] = ()
    on_trust: Sequence[str] = ()  # those of `judged` that were neither fetched nor audited
    only_skills: bool = True  # among the `declared`
    lock: Place | None = None  # for a fault with no place of its own, where a format needs one
    judged_for: Mapping[str, Mapping[str, Judged]] = {}  # by group: its own versions, and what changes for it alone
    groups: Sequence[GroupChange] = ()

    @property
    def passed(self) -> bool:
        return not (self.held or self.errors or self.unchecked)

    def judged_in(self, group: str | None) -> Mapping[str, Judged]:
        return self.judged_for.get(group, {}) if group else self.judged

    def holds_of(self, name: str) -> Sequence[Objection]:
        key = attrgetter("name")
        return self.held[bisect_left(self.held, name, key=key) : bisect_right(self.held, name, key=key)]


class Objections:
    """Gathers all that one run finds, so that no fault hides another."""

    def __init__(self) -> None:
        self.held: list[Objection] = []
        self.errors: list[Fault] = []
        self.unchecked: list[Fault] = []
        self.warnings: list[Fault] = []

    def record(self, error: ReconcilerError) -> None:
        (self.unchecked if isinstance(error, DegradedError) else self.errors).extend(error.faults)

    def added_to(self, review: Review) -> Review:
        return review._replace(
            held=sorted(dict.fromkeys(self.held), key=lambda held: held.name),
            errors=list(dict.fromkeys(self.errors)),
            unchecked=list(dict.fromkeys(self.unchecked)),
            warnings=list(dict.fromkeys(self.warnings)),
        )
