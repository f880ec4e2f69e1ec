"""Choosing what to plan: the new revision, the last good one, or nothing but revocations."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import NamedTuple

from reconciler.app.requests import Outcome, Request
from reconciler.app.revision import Revision
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, read_applied
from reconciler.host.last_good import last_good_state
from reconciler.host.library import Library
from reconciler.host.observe import observe
from reconciler.host.resolve import declared_skills, nothing_wanted, wanted_on
from reconciler.host.vault import Vault
from reconciler.model.errors import DegradedError, InputError, ReconcilerError, did_you_mean
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired, applies_to
from reconciler.model.text import some
from reconciler.model.tree import short
from reconciler.model.urls import source_key
from reconciler.plan.candidates import Candidate
from reconciler.plan.changes import HOST, Hold, Plan
from reconciler.plan.inputs import Overrides, Wanted
from reconciler.plan.planner import make_plan, revocations_only


class Proposal(NamedTuple):
    """A plan, with what apply needs beside it."""

    outcome: Outcome
    library: Library
    applied: Applied | None = None  # to store
    snapshots: Mapping[str, bytes] = {}
    refused: bool = False  # not even revocations are to be applied


class Planning:
    def __init__(self, request: Request, home: Home, inventory: Inventory, resources: ExitStack) -> None:
        self._request, self._home, self._inventory, self._resources = request, home, inventory, resources
        self._host = request.host or inventory.host_name()

    def propose(self, revision: Revision) -> Proposal:
        state, error = revision.state, revision.error
        if state and (hold := self._foreign(state.desired)):
            return self._nothing(hold, attempted=state.revision)
        if state and not self._inventory.paused:
            try:
                return self._in_full(state, revision.source)
            except InputError as fault:
                error = fault
        revoked = state.desired.policy.revoked if state else ()
        if not revision.pulled and state and error:
            return self._despite_faults(state, error)
        proposal = self._from_last_good(revision, revoked)
        attempted = state.revision if state else revision.commit
        return _explained(
            proposal._replace(outcome=proposal.outcome._replace(attempted=attempted)), revision, error
        )

    def _in_full(self, state: State, source: str) -> Proposal:
        desired, request = state.desired, self._request
        if faults := state.lock_faults or tuple(stale_faults(desired, state.lock)):
            raise InputError.of(faults)
        library, groups = self._library(state), desired.groups_of(self._host)
        skills = declared_skills(state, groups, library)
        workers = {name: w.to_data() for name, w in desired.workers.items() if applies_to(w.groups, groups)}
        wanted = wanted_on(self._home, desired, skills, workers, self._inventory, library)
        plan = plan_for(
            self._home, wanted, self._inventory, Overrides(frozenset(request.adopt), request.allow_removals)
        )
        _check_adoptions(request, wanted, plan)

        revision = state.revision
        snapshots = {i.name: state.folder.read(i.snapshot) for i in desired.indexes.values() if i.snapshot}
        missing = [
            f"the snapshot of index {name} is missing" for name, raw in snapshots.items() if raw is None
        ]
        result = plan.result._replace(
            state_name=desired.name, revision=revision, host=request.host or self._inventory.host
        )
        plan = plan._replace(result=result, warnings=(*plan.warnings, *missing))
        local = {
            n: s.record.digest for n, s in skills.items() if isinstance(s, Candidate) and not s.record.pin
        }
        applied = Applied(desired, state.lock, local, source, state.base, revision)
        found = {name: raw for name, raw in snapshots.items() if raw is not None}
        return Proposal(Outcome(plan, self._home, self._host, revision, revision), library, applied, found)

    def _despite_faults(self, state: State, error: ReconcilerError) -> Proposal:
        """A folder with a stale lock or a bad value: an error, unless there is something to revoke."""
        last = read_applied(self._home)
        applied = last and last.revoking(state.desired.policy.revoked)
        if error.code == "usage" or applied is None:
            raise error
        proposal = self._revocations(applied)
        if applied is last and not proposal.outcome.changes:
            raise error
        return proposal._replace(
            outcome=proposal.outcome._replace(faults=error.faults, attempted=state.revision)
        )

    def _from_last_good(self, revision: Revision, revoked: tuple[str, ...]) -> Proposal:
        last = read_applied(self._home)
        if last and self._inventory.paused:
            proposal = self._revocations(last.revoking(revoked))
            return _holding(proposal, Hold.pause(self._inventory.paused))
        if last and source_key(last.source) == source_key(revision.source):
            proposal = self._in_full(last_good_state(self._home, last.revoking(revoked)), last.source)
            plan = proposal.outcome.plan
            notice = f"keeping to the last good revision, {short(last.revision or '')}"
            return _with_plan(proposal, plan._replace(warnings=(notice, *plan.warnings)))
        if revision.error and revision.commit is None:
            raise revision.error
        return self._revocations(last.revoking(revoked)) if last and revoked else self._nothing()

    def _revocations(self, applied: Applied) -> Proposal:
        library = self._library(None)
        observed = observe(self._home, self._inventory)
        plan = revocations_only(nothing_wanted(applied.desired, library), self._inventory, observed)
        return Proposal(
            Outcome(plan, self._home, self._host, self._inventory.revision, None), library, applied
        )

    def _nothing(self, *held: Hold, attempted: str | None = None) -> Proposal:
        outcome = Outcome(
            Plan(self._inventory, held=held), self._home, self._host, self._inventory.revision, attempted
        )
        return Proposal(outcome, self._library(None), refused=True)

    def _foreign(self, desired: Desired) -> Hold | None:
        ours = self._inventory.state_name
        if ours in (None, desired.name) or self._request.take_over:
            return None
        theirs = f"is called '{desired.name}'" if desired.name else "has no name"
        reason = f"this home belongs to the desired state '{ours}', and this one {theirs}"
        return Hold(HOST, "guard", reason, "To hand the home over, add --take-over.", HOST)

    def _library(self, state: State | None) -> Library:
        base = state.base if state else self._home.root
        return self._resources.enter_context(Library(Vault(self._home), base, offline=self._request.offline))


def plan_for(home: Home, wanted: Wanted, inventory: Inventory, overrides: Overrides) -> Plan:
    records = [skill.record for skill in wanted.skills.values() if isinstance(skill, Candidate)]
    return make_plan(wanted, inventory, observe(home, inventory, records), overrides)


def _explained(proposal: Proposal, revision: Revision, error: ReconcilerError | None) -> Proposal:
    """Say why the pulled revision was not the one planned."""
    if error is None:
        return proposal
    if error.code == "usage":
        raise error
    if isinstance(error, DegradedError) or (revision.commit is None and error.code != "no_ref"):
        plan = proposal.outcome.plan
        return _with_plan(proposal, plan._replace(errors=(*error.faults, *plan.errors)))
    reason = some([str(fault) for fault in error.faults], 3)
    return _holding(
        proposal, Hold(short(revision.commit or HOST), "bad_revision", reason, error.faults[0].remedy, HOST)
    )


def _holding(proposal: Proposal, hold: Hold) -> Proposal:
    plan = proposal.outcome.plan
    return _with_plan(proposal, plan._replace(held=(hold, *plan.held)))


def _with_plan(proposal: Proposal, plan: Plan) -> Proposal:
    return proposal._replace(outcome=proposal.outcome._replace(plan=plan))


def _check_adoptions(request: Request, wanted: Wanted, plan: Plan) -> None:
    keys = {key for s in wanted.skills.values() if isinstance(s, Candidate) for key in s.record.hermes_keys}
    known = {*wanted.desired.skills, *wanted.desired.workers, *keys, *plan.result.config}
    for name in request.adopt:
        if name not in known:
            remedy = did_you_mean(name, known, "Only a declared skill, worker or config key can be adopted.")
            raise InputError("usage", f"--adopt {name}: nothing of that name is declared", remedy)
