"""Every skill's fate: removed, brought to its declared version, or kept at its installed one."""

from collections.abc import Collection

from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Inventory
from reconciler.model.names import claims_of_listing
from reconciler.model.tree import SKILL_FILE
from reconciler.plan.candidates import Candidate, Unavailable
from reconciler.plan.changes import Hold, SkillChange, Skip
from reconciler.plan.folder import converge, removal
from reconciler.plan.gate import Decision
from reconciler.plan.ground import Ground
from reconciler.plan.inputs import OWNERS, Observed, Overrides, Wanted
from reconciler.plan.namespace import Clash, Namespace
from reconciler.plan.reasons import adoption_remedy


def unwanted(wanted: Wanted, inventory: Inventory) -> dict[str, str]:
    """The owned skills that no longer belong on this host, and why."""
    reasons = {}
    for name in sorted(inventory.skills):
        skill = wanted.skills.get(name)
        if skill is None:
            declared = name in wanted.desired.skills
            reasons[name] = wanted.why_unwanted or ("not for this host's groups" if declared else "no longer declared")
        elif (
            isinstance(skill, Candidate) and skill.decision.outcome == "admitted" and not skill.runs_on(wanted.platform)
        ):
            reasons[name] = "not for this platform"
    return reasons


def gate_hold(name: str, decision: Decision) -> Hold:
    if decision.outcome == "awaiting_approval":
        remedy = f"Read it, then: reconcile approve {name} --reason '...'"
    elif decision.revoked:
        remedy = f"Take it out of the desired state: reconcile remove {name}"
    else:
        remedy = f"No approval lifts a FAIL. Update it, revoke it, or: reconcile remove {name}"
    return Hold(name, decision.outcome, decision.reason, remedy)


class SkillPlanner:
    """Gathers the outcome of `decide`."""

    def __init__(
        self, wanted: Wanted, inventory: Inventory, observed: Observed, overrides: Overrides, removals: Collection[str]
    ) -> None:
        self._wanted, self._owned, self._observed, self._overrides = (wanted, inventory.skills, observed, overrides)
        self._reasons = unwanted(wanted, inventory)
        self._removals = removals
        self._ground = Ground(observed, inventory.skills, removals)
        self.names = Namespace(observed.claims)
        self.records: dict[str, Installed] = dict(inventory.skills)
        self.used: dict[str, Installed] = {}  # by digest: what must be in the vault
        self.changes: list[SkillChange] = []
        self.held: list[Hold] = []
        self.skipped: list[Skip] = []
        self.errors: list[Fault] = []

    def decide(self) -> None:
        for skill in self._owned.values():
            if skill.name not in self._removals and self._observed.folders.get(skill.folder):
                self._claim_as_installed(skill)
        # Those who are there go first, so that a newcomer never takes a name from them.
        for name in sorted(self._owned.keys() | self._wanted.skills.keys(), key=lambda n: (n not in self._owned, n)):
            old = self._owned.get(name)
            if old and name in self._removals:
                self._remove(old, "revoked" if self._is_revoked(old) else self._reasons[name])
            if not self._reach_declared(name) and old and name not in self._removals:
                self._keep(old)
        self.changes.sort(key=lambda change: change.name)

    def _claim_as_installed(self, old: Installed) -> None:
        known = self._wanted.kept.get(old.name) or self._wanted.skills.get(old.name)
        if isinstance(known, Candidate) and (known.record.files, known.record.folder) == (old.files, old.folder):
            self.names.assign(old.name, known.claims)
        else:
            self.names.assign(old.name, claims_of_listing(old.folder, old.files))

    def _reach_declared(self, name: str) -> bool:
        """Whether the host gets the declared version."""
        skill = self._wanted.skills.get(name)
        if isinstance(skill, Unavailable):
            if skill.hold:
                self.held.append(Hold(name, skill.hold, skill.fault.message, skill.fault.remedy))
            else:
                self.errors.append(skill.fault._replace(message=f"skill '{name}': {skill.fault.message}"))
        if not isinstance(skill, Candidate):
            return False
        admitted = skill.decision.outcome == "admitted"
        if not skill.runs_on(self._wanted.platform) and (admitted or name not in self._owned):
            self.skipped.append(Skip(name, f"its platforms are {', '.join(skill.platforms)}"))
            if admitted:
                self.used[skill.record.digest] = skill.record
            return False
        if not admitted:
            self.held.append(gate_hold(name, skill.decision))
            return False
        return self._converge(skill)

    def _keep(self, old: Installed) -> None:
        """The installed version stays, and meets the gate like any other."""
        kept = self._wanted.kept.get(old.name)
        if self._is_revoked(old):
            self._remove(old, "revoked")
        elif kept is None:
            return
        elif kept.decision.outcome == "blocked":
            self._hold(gate_hold(old.name, kept.decision._replace(reason=f"as installed, {kept.decision.reason}")))
        elif self._observed.folders.get(old.folder):
            if old.name not in self._reasons or _enters_sandbox(old, kept.record):
                self._converge(kept)
        elif old.name not in self._reasons and kept.decision.outcome == "admitted":
            self._converge(kept)

    def _converge(self, skill: Candidate) -> bool:
        new, old = skill.record, self._owned.get(skill.record.name)
        adopt = new.name in self._overrides.adopt
        urgent = old is not None and (self._is_revoked(old) or _enters_sandbox(old, new))
        repair = adopt or urgent or self._wanted.desired.on_drift(new.name) == "repair"
        site = self._ground.site_of(new, old)
        step = self._ground.obstacle(new, old) or converge(new, old, site, adopt=adopt, repair=repair)
        if isinstance(step, SkillChange) and (step.files or step.displaces):
            clashes = self.names.new_clashes(new.name, skill.claims, (*step.displaces, new.folder))
            step = self._ambiguity(new.name, clashes[0]) if clashes else step
        if old or not isinstance(step, Hold):
            self.used[new.digest] = new
        if isinstance(step, Hold):
            self._hold(step)
            return False
        if step:
            self.changes.append(step)
            self.names.forget(step.displaces + (() if old else (new.folder,)))
        self.names.assign(new.name, skill.claims)
        self.records[new.name] = new
        return True

    def _ambiguity(self, name: str, clash: Clash) -> Hold:
        stranger = self._ground.owner_of(clash.theirs)
        theirs = f"{clash.theirs}, put there by {OWNERS[stranger.owner]}" if stranger else clash.theirs
        reason = f"Hermes could not load '{clash.name}': {clash.ours} would clash with {theirs}"
        if (
            stranger
            and clash.name == name
            and clash.theirs == f"{stranger.folder}/{SKILL_FILE}"
            and not stranger.is_external
        ):
            return Hold(name, "conflict", reason, adoption_remedy(name))
        return Hold(name, "conflict", reason, "Rename or move one of the two, or drop the file with `exclude`.")

    def _remove(self, old: Installed, reason: str) -> None:
        self.changes.append(removal(old, self._observed.folders.get(old.folder), reason))
        self.names.assign(old.name, ())
        del self.records[old.name]

    def _hold(self, hold: Hold) -> None:
        # A skill's holds are made one after the other, so a repeat can only be the last.
        if not self.held or (self.held[-1].name, self.held[-1].code) != (hold.name, hold.code):
            self.held.append(hold)

    def _is_revoked(self, skill: Installed) -> bool:
        return self._wanted.desired.policy.revokes(skill.name, skill.digest)


def _enters_sandbox(old: Installed, new: Installed) -> bool:
    return old.sandbox is None and new.sandbox is not None
