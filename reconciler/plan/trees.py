"""The fate of each tree of one kind on one target: removed, brought to its declared version, or kept as it is."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from reconciler.model.address import Address, label_of
from reconciler.model.errors import Fault
from reconciler.model.gated import bare_name, titled
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.litter import is_bytecode
from reconciler.model.tree import SKILL_FILE
from reconciler.plan import reasons
from reconciler.plan.candidates import Candidate, Unavailable
from reconciler.plan.changes import Hold, Skip, TreeChange
from reconciler.plan.folder import converge, removal
from reconciler.plan.inputs import Overrides, SeenTrees, Wanted
from reconciler.plan.kind import TreeKind
from reconciler.plan.layout import Layout
from reconciler.plan.target import Clash, NoNameRules, Target

T = TypeVar("T")


class DecidedTrees(NamedTuple):
    owned: dict[Address, Installed]  # afterwards
    used: dict[str, Candidate]  # by digest: what must be in the vault
    changes: Sequence[TreeChange]
    held: Sequence[Hold]
    skipped: Sequence[Skip]
    warnings: Sequence[str]
    errors: Sequence[Fault]
    bytecode: Sequence[Address]
    arrivals: Sequence[Candidate]  # what is installed in a version or a form that the target did not have


class TreePlanner:
    """For one call of `decide`. The guard holds the removal of what is in `spared`."""

    def __init__(
        self,
        kind: TreeKind,
        target: Target,
        wanted: Wanted,
        inventory: Inventory,
        seen: SeenTrees,
        overrides: Overrides,
        spared: Collection[Address],
    ) -> None:
        self._kind, self._target, self._wanted, self._seen, self._overrides = kind, target, wanted, seen, overrides
        self._declared = self._by_full_name(wanted.trees)
        self._kept = self._by_full_name(wanted.kept)
        self._owned = self._by_full_name(inventory.trees)
        self._unwanted = {name: why for name in self._owned if (why := self._why_unwanted(name))}
        self._removals = {name for name in self._unwanted if self._address(name) not in spared}
        self._layout = Layout(seen, self._owned, self._removals, target.agent.owners)
        self._names = target.agent.names(seen.survey.claims) if kind.has_agents_rules else NoNameRules()
        self._records = dict(self._owned)
        self._used: dict[str, Candidate] = {}
        self._changes: list[TreeChange] = []
        self._held: list[Hold] = []
        self._skipped: list[Skip] = []
        self._cautions: list[str] = []
        self._arrivals: list[Candidate] = []
        self._errors: list[Fault] = []

    def decide(self) -> DecidedTrees:
        for old in self._owned.values():
            if old.name not in self._removals and self._seen.folders.get(old.folder):
                self._claim_as_installed(old)
        # Those that are there go first, so that a newcomer never takes a name from them.
        for name in (*sorted(self._owned), *sorted(self._declared.keys() - self._owned.keys())):
            if self._is_unreadable(name):
                continue  # the error is reported, and nothing is guessed
            if name in self._removals:
                self._remove(self._owned[name], self._unwanted[name])
            reached = self._reach_declared(name)
            if not reached and name in self._owned and name not in self._removals:
                self._keep(self._owned[name])
        clashes = (reasons.standing_clash(clash, self._target) for clash in self._names.standing_clashes())
        return DecidedTrees(
            owned={self._address(name): record for name, record in self._records.items()},
            used=self._used,
            changes=sorted(self._changes, key=lambda change: change.name),
            held=sorted(self._held),
            skipped=self._skipped,
            warnings=[*clashes, *self._cautions],
            errors=self._errors,
            bytecode=list(self._stray_bytecode()),
            arrivals=self._arrivals,
        )

    def _address(self, name: str) -> Address:
        return Address(self._target.name, self._kind.about.name, bare_name(name))

    def _by_full_name(self, entries: Mapping[Address, T]) -> dict[str, T]:
        here = self._target.name, self._kind.about.name
        return {at.full_name: entry for at, entry in entries.items() if (at.target, at.kind) == here}

    def _is_unreadable(self, name: str) -> bool:
        """A revoked tree goes whether or not it can be read."""
        old, new = self._owned.get(name), self._declared.get(name)
        folders = {old.folder if old else None, new.record.folder if isinstance(new, Candidate) else None}
        return not folders.isdisjoint(self._seen.unreadable) and not (old and self._is_revoked(old))

    def _why_unwanted(self, name: str) -> str:
        """Why an owned tree no longer belongs here, if it does not."""
        candidate, desired = self._declared.get(name), self._wanted.desired
        if isinstance(candidate, Candidate):
            misfits = candidate.decision.outcome == "admitted" and not candidate.runs_on(self._wanted.platform)
            return "not for this platform" if misfits else ""
        if candidate is not None:
            return ""
        if self._wanted.why_unwanted:
            return self._wanted.why_unwanted
        declaration = desired.resources.get(name)
        if declaration is None:
            return "no longer declared"
        if self._target.name in self._wanted.retired:
            return "this directory is no longer a target"
        if self._target.name not in desired.targets_of(declaration):
            return "not for this target"
        return "not for this host's groups"

    def _claim_as_installed(self, old: Installed) -> None:
        known = self._kept.get(old.name) or self._declared.get(old.name)
        if isinstance(known, Candidate) and (known.record.files, known.record.folder) == (old.files, old.folder):
            self._names.assign(old.name, known.claims)
        else:
            self._names.assign(old.name, self._target.agent.claims(old.folder, old.files, None))

    def _reach_declared(self, name: str) -> bool:
        """Whether the target gets the declared version."""
        candidate = self._declared.get(name)
        if candidate is None:
            return False
        if isinstance(candidate, Unavailable):
            self._report_unavailable(name, candidate)
            return False
        admitted = candidate.decision.outcome == "admitted"
        if not candidate.runs_on(self._wanted.platform) and (admitted or name not in self._owned):
            self._skipped.append(Skip(name, f"its platforms are {', '.join(candidate.platforms)}", self._target.name))
            if admitted:
                self._used[candidate.record.digest] = candidate
            return False
        if not admitted:
            self._hold(reasons.gate_hold(self._address(name), candidate.decision))
            return False
        return self._converge(candidate)

    def _report_unavailable(self, name: str, unavailable: Unavailable) -> None:
        fault = unavailable.fault
        if unavailable.hold:
            self._hold(Hold.at(self._address(name), unavailable.hold, fault.message, fault.remedy))
        else:
            self._errors.append(fault._replace(message=f"{titled(name)}: {fault.message}"))

    def _keep(self, old: Installed) -> None:
        """The installed version stays, and meets the gate like any other."""
        kept, still_wanted = self._kept.get(old.name), old.name not in self._unwanted
        if self._is_revoked(old):
            self._remove(old, "revoked")
        elif kept is None:
            return
        elif kept.decision.outcome == "blocked":
            decision = kept.decision._replace(reason=f"as installed, {kept.decision.reason}")
            self._hold(reasons.gate_hold(self._address(old.name), decision))
        elif self._seen.folders.get(old.folder):
            if still_wanted or _enters_sandbox(old, kept.record):
                self._converge(kept)
        elif still_wanted and kept.decision.outcome == "admitted":
            self._converge(kept)

    def _converge(self, candidate: Candidate) -> bool:
        new = candidate.record
        old = self._owned.get(new.name)
        step = self._step(candidate, old)
        if old or not isinstance(step, Hold):
            self._used[new.digest] = candidate
        if isinstance(step, Hold):
            self._hold(step)
            return False
        if step:
            self._changes.append(step)
            self._names.forget(step.displaces if old else (*step.displaces, new.folder))
        self._names.assign(new.name, candidate.claims)
        self._records[new.name] = new
        if old is None or old.projection != new.projection:
            self._arrivals.append(candidate)
        self._cautions += [f"{label_of(new.name, self._target.name)}: {caution}" for caution in candidate.cautions]
        return True

    def _step(self, candidate: Candidate, old: Installed | None) -> TreeChange | Hold | None:
        new = candidate.record
        address = self._address(new.name)
        if obstacle := self._layout.obstacle(address, new, old):
            return obstacle
        adopt = self._overrides.adopts(address)
        urgent = old is not None and (self._is_revoked(old) or _enters_sandbox(old, new))
        repair = adopt or urgent or self._wanted.desired.on_drift(new.name) == "repair"
        site = self._layout.site_of(new, old)
        if site.namesakes and not adopt and not self._kind.has_agents_rules:
            reason = f"{site.namesakes[0]} has that name too, and may be loaded in its place"
            return Hold.at(address, "conflict", reason, reasons.adoption_remedy(address))
        step = converge(address, new, old, site, adopt=adopt, repair=repair)
        if isinstance(step, TreeChange) and (step.files or step.displaces):
            for clash in self._names.new_clashes(new.name, candidate.claims, (*step.displaces, new.folder)):
                return self._ambiguity(address, clash)
        return step

    def _ambiguity(self, address: Address, clash: Clash) -> Hold:
        theirs, remedy = clash.theirs, "Rename or move one of the two, or drop the file with `exclude`."
        if stranger := self._layout.owner_of(clash.theirs):
            theirs += f", put there by {self._target.agent.owners[stranger.owner]}"
            is_namesake = clash.name == address.name and clash.theirs == f"{stranger.folder}/{SKILL_FILE}"
            if is_namesake and not stranger.is_external:
                remedy = reasons.adoption_remedy(address)
        reason = f"{clash.agent} could not load '{clash.name}': {clash.ours} would clash with {theirs}"
        return Hold.at(address, "conflict", reason, remedy)

    def _remove(self, old: Installed, reason: str) -> None:
        """The guard never holds a revocation."""
        revoked, live = self._is_revoked(old), self._seen.folders.get(old.folder)
        address = self._address(old.name)
        self._changes.append(removal(address, old, live, "revoked" if revoked else reason, guarded=not revoked))
        self._names.assign(old.name, ())
        for user in self._seen.survey.users.get(old.name, ()):
            self._cautions.append(f"{address.label} is removed, and {user} uses it")
        del self._records[old.name]

    def _hold(self, hold: Hold) -> None:
        # A tree's holds are made one after the other, so a repeat can only be the last.
        if not self._held or (self._held[-1].name, self._held[-1].code) != (hold.name, hold.code):
            self._held.append(hold)

    def _is_revoked(self, installed: Installed) -> bool:
        return self._wanted.desired.policy.revokes(installed.name, installed.digest)

    def _stray_bytecode(self) -> Iterator[Address]:
        """Python would run a planted `.pyc` in place of verified source."""
        sources = {change.name: change.source for change in self._changes}
        replaced = {change.name for change in self._changes if change.files}
        for name, record in self._records.items():
            if name not in replaced:
                live = self._seen.folders.get(sources.get(name) or record.folder, {})
                strays = sorted(filter(is_bytecode, live.keys() - record.files.keys()))
                yield from (self._address(f"{record.folder}/{path}") for path in strays)


def _enters_sandbox(old: Installed, new: Installed) -> bool:
    return old.sandbox is None and new.sandbox is not None
