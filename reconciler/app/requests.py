"""What a plan or an apply is asked, and what it answers."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.rescue import Rescued
from reconciler.model.address import Address
from reconciler.model.bases import BasePin, BaseTip
from reconciler.model.errors import Fault, ReconcilerError
from reconciler.plan.changes import Change, Notices, Plan, address_of


class Request(NamedTuple):
    state: str | Path | None = None  # a directory or a Git URL
    home: Path | str | None = None
    ref: str | None = None
    host: str | None = None
    offline: bool = False
    adopt: Sequence[str] = ()
    allow_removals: bool = False
    take_over: bool = False
    expect: str | None = None
    allowed_signers: Path | None = None
    diff: bool = False
    path: str | None = None  # of the state in its repository
    groups: Sequence[str] | None = None  # that the host is in, whatever its name
    report: str | None = None  # a directory or a Git URL

    @property
    def take_over_options(self) -> str:
        """For a remedy. By itself, --take-over would drop the signers."""
        signers = ["--allowed-signers", str(self.allowed_signers)] if self.allowed_signers else []
        return shlex.join(["--take-over", *signers])


class Revision(NamedTuple):
    """The desired state that a request names, as it was found."""

    source: str  # the URL, or the directory
    state: State | None  # with an `error`, at most its revocations are to be used
    pulled: bool = False  # from a repository, and not read from a directory
    commit: str | None = None
    folder: str | None = None  # of the state in that commit
    error: ReconcilerError | None = None
    history: tuple[str, ...] = ()  # to remember, once anything of a signed or tagged revision is applied
    tag: str | None = None  # that a pattern led to
    path: str | None = None  # where the state was looked for, when the request said
    notices: Notices = Notices()
    bases: tuple[BasePin, ...] = ()  # with the bases of those
    tips: tuple[BaseTip, ...] = ()  # of those, and of the applied state's


class Outcome(NamedTuple):
    """A plan and, from `applied` on, what became of it. The plan itself is never changed."""

    plan: Plan
    home: Home
    host: str
    revision: str | None  # that the plan comes from
    attempted: str | None  # differs from `revision` when a newer one was refused
    faults: tuple[Fault, ...] = ()  # of the desired state: only revocations were planned
    diffs: Mapping[str, Sequence[str]] = {}
    applied: bool = False
    failed: Sequence[Change] = ()
    failures: Sequence[Fault] = ()
    rescued: Sequence[Rescued] = ()
    unswept: Sequence[Address] = ()  # of the plan's bytecode
    leftovers: Sequence[Fault] = ()  # what could not be cleared from a staging directory

    @property
    def swept(self) -> list[str]:
        return [file.label for file in self.plan.bytecode if file not in self.unswept]

    @property
    def relisted(self) -> list[str]:
        return [address_of(change).label for change in self.plan.upkeep if change not in self.failed]

    @property
    def warnings(self) -> list[str]:
        left = (f"a leftover could not be cleared away: {fault}. Delete it as its owner." for fault in self.leftovers)
        lifted = (f"the revocation of {entry} is lifted, so hosts may run it again" for entry in self.plan.lifted)
        return [*lifted, *self.plan.warnings, *left]

    @property
    def changes(self) -> list[Change]:
        """Those planned or, after an apply, those made."""
        failed = set(map(address_of, self.failed))
        return [change for change in self.plan.changes if address_of(change) not in failed]

    @property
    def degraded(self) -> tuple[Fault, ...]:
        return (*self.plan.errors, *self.failures)
