"""What `fleet` answers with. Every text in it came from a host, so whoever shows one must escape it."""

from typing import Literal, NamedTuple

from reconciler.model.address import Address, full_name
from reconciler.model.errors import Fault
from reconciler.model.findings import Verdict

Flag = Literal["revoked", "failing", "silent", "behind", "held", "drifted"]
FLAGS: tuple[Flag, ...] = ("revoked", "failing", "silent", "behind", "held", "drifted")
"""The gravest first."""

_SHORT = 7


class ReportedResource(NamedTuple):
    """One thing that a host has, ours or not. Hosts that have the same share one of these."""

    target: str
    kind: str
    name: str
    managed: bool
    owner: str
    version: str | None = None  # as its author calls it
    commit: str | None = None
    digest: str | None = None
    verdict: Verdict | None = None
    drift: Literal["edited", "missing"] | None = None
    revoked: bool = False

    @property
    def address(self) -> Address:
        return Address(self.target, self.kind, self.name)

    @property
    def full_name(self) -> str:
        return full_name(self.kind, self.name)

    @property
    def short_version(self) -> str:
        """The author's version, else the start of the commit or of the digest. Only the digest tells content apart."""
        return self.version or (self.commit or (self.digest or "").removeprefix("sha256:"))[:_SHORT]


class ReportedHold(NamedTuple):
    target: str
    kind: str
    name: str
    code: str
    reason: str

    @property
    def address(self) -> Address:
        return Address(self.target, self.kind, self.name)


class HostReport(NamedTuple):
    """All that a host sends about one of its homes."""

    host: str
    home: str
    instance: str  # tells apart two homes of a machine, and two machines of one name
    sent_at: float  # seconds since the epoch
    release: str = ""  # of hermes-reconciler
    state: str | None = None  # the desired state's name
    source: str | None = None  # its URL, or its directory
    ref: str | None = None
    path: str | None = None
    checks_signatures: bool = False
    groups: tuple[str, ...] = ()
    revision: str | None = None
    attempted_revision: str | None = None
    last_attempt: float | None = None
    digest: str | None = None
    paused: bool = False
    errors: tuple[str, ...] = ()
    held: tuple[ReportedHold, ...] = ()
    drift: tuple[Address, ...] = ()
    revoked: tuple[Address, ...] = ()  # and still there
    resources: tuple[ReportedResource, ...] = ()


class FleetHost(NamedTuple):
    key: str  # of its report in the place
    label: str  # its name, with what tells it from any namesake
    report: HostReport  # in which what the head revokes is marked too
    behind: bool | None  # None where that cannot be known
    silent: bool

    @property
    def flags(self) -> tuple[Flag, ...]:
        report = self.report
        raised = {
            "revoked": report.revoked,
            "failing": report.errors,
            "silent": self.silent,
            "behind": self.behind,
            "held": report.held,
            "drifted": report.drift,
        }
        return tuple(flag for flag in FLAGS if raised[flag])


class BadReport(NamedTuple):
    key: str
    reason: str


class Head(NamedTuple):
    """The desired state that the hosts are compared with."""

    state: str | None  # its name
    source: str
    ref: str | None
    revision: str | None


class Fleet(NamedTuple):
    place: str
    read_at: float
    hosts: tuple[FleetHost, ...]  # by label
    bad_reports: tuple[BadReport, ...] = ()
    head: Head | None = None  # None when no state was given
    of_other_states: int = 0  # hosts that are left out, since they follow another state than the head's
    unselected: int = 0  # hosts that `name` or `only_behind` left out
    name: str | None = None  # only the hosts that have this are listed, and of their resources only this
    only_behind: bool = False
    errors: tuple[Fault, ...] = ()  # why the head, or the tip of one of its bases, could not be read

    def flagged(self, flag: Flag) -> list[FleetHost]:
        return [host for host in self.hosts if flag in host.flags]
