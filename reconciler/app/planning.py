"""Choosing what to plan: the new revision, the last good one, or nothing but revocations."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, NamedTuple

from reconciler.app.requests import Outcome, Request
from reconciler.app.revision import Revision
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.state import State
from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, read_applied_if_whole
from reconciler.host.generations import read_generation
from reconciler.host.last_good import last_good_state
from reconciler.host.library import Library
from reconciler.host.observe import observe
from reconciler.host.resolve import declared_skills, nothing_wanted, recorded_skills, under_lock, wanted_on
from reconciler.host.vault import Vault
from reconciler.model.errors import DegradedError, InputError, ReconcilerError, did_you_mean
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired, applies_to
from reconciler.model.text import some
from reconciler.model.tree import short
from reconciler.model.urls import source_key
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

    def having(self, **fields: Any) -> "Proposal":
        """With other fields in its outcome."""
        return self._replace(outcome=self.outcome._replace(**fields))

    def noting(self, **more: Any) -> "Proposal":
        """With a hold, a warning or errors ahead of its plan's own."""
        return self.having(plan=self.outcome.plan.noting(**more))


class Planning:
    def __init__(self, request: Request, home: Home, inventory: Inventory, resources: ExitStack) -> None:
        self._request, self._home, self._inventory, self._resources = request, home, inventory, resources

    def propose(self, revision: Revision) -> Proposal:
        state, error = revision.state, revision.error
        if state and (hold := self._foreign(state.desired)):
            return self._nothing().noting(hold=hold).having(attempted=state.revision)
        if state and not self._inventory.paused:
            try:
                return self._in_full(state, revision)
            except InputError as fault:
                error = fault
        if error and error.code == "usage":
            raise error
        proposal = self._instead_of(revision, error).having(attempted=state.revision if state else revision.commit)
        if error is None:
            return proposal
        return _explained(proposal, revision, error) if revision.pulled else proposal.having(faults=error.faults)

    def restore(self, number: int, applied: Applied) -> Proposal:
        """A generation, under the policy of `applied`."""
        generation = read_generation(self._home, number)
        if generation is None:
            raise InputError("no_generation", f"generation {number} is gone", "Run `reconcile resume`.")
        old, library = generation.inventory, self._library(last_good_state(self._home, applied))
        records = (under_lock(record, applied.lock) for record in old.skills.values())
        skills = recorded_skills(records, applied.desired, library, fetch=True)
        wanted = wanted_on(self._home, applied.desired, skills, old.workers, self._inventory, library)
        wanted = wanted._replace(why_unwanted=f"not in generation {number}")
        plan = plan_for(self._home, wanted, self._inventory, Overrides(allow_removals=True))
        if not plan.errors:
            plan = plan._replace(result=plan.result._replace(revision=old.revision, restoring=None))
        return Proposal(Outcome(plan, self._home, self._host, plan.result.revision, old.revision), library, applied)

    def _in_full(self, state: State, revision: Revision) -> Proposal:
        desired, request, inventory = state.desired, self._request, self._inventory
        if faults := state.lock_faults or tuple(stale_faults(desired, state.lock)):
            raise InputError.of(faults)
        library, groups = self._library(state), desired.groups_of(self._host)
        workers = {name: w.to_data() for name, w in desired.workers.items() if applies_to(w.groups, groups)}
        wanted = wanted_on(self._home, desired, declared_skills(state, groups, library), workers, inventory, library)
        _check_adoptions(request, wanted, inventory)
        plan = plan_for(self._home, wanted, inventory, Overrides(frozenset(request.adopt), request.allow_removals))

        label = state.revision
        result = plan.result._replace(state_name=desired.name, revision=label, host=request.host or inventory.host)
        outcome = Outcome(plan._replace(result=result), self._home, self._host, label, label)
        local = {record.name: record.digest for record in wanted.records if record.pin is None}
        applied = Applied(desired, state.lock, local, revision.source, state.base, label, request.ref, revision.folder)
        return _with_snapshots(Proposal(outcome, library, applied), state)

    def _instead_of(self, revision: Revision, error: ReconcilerError | None) -> Proposal:
        """For a paused host, or a revision that cannot be applied. Revocations go ahead in any case."""
        state, inventory = revision.state, self._inventory
        stored = read_applied_if_whole(self._home)
        last = stored.revoking(state.desired.policy.revoked) if stored and state else stored
        rules = last.desired if last else state and state.desired
        if inventory.paused:
            unfinished = last and inventory.restoring and self.restore(inventory.restoring, last)
            return (unfinished or self._revocations(rules, last)).noting(hold=Hold.pause(inventory.paused))
        if last and revision.pulled and source_key(last.source) == source_key(revision.source):
            proposal = self._in_full(last_good_state(self._home, last), revision)._replace(applied=last)
            return proposal.noting(warning=f"keeping to the last good revision, {short(last.revision or '')}")
        proposal = self._revocations(rules if state else None, last)
        has_work = last is not stored or proposal.outcome.changes
        if error and revision.commit is None and not has_work:
            raise error
        return proposal if has_work else self._nothing()

    def _revocations(self, desired: Desired | None, applied: Applied | None) -> Proposal:
        proposal = self._nothing()
        if desired is None:
            return proposal
        wanted = nothing_wanted(desired, self._home)
        plan = revocations_only(wanted, self._inventory, observe(self._home, self._inventory))
        return proposal.having(plan=plan)._replace(applied=applied, refused=False)

    def _nothing(self) -> Proposal:
        outcome = Outcome(Plan(self._inventory), self._home, self._host, self._inventory.revision, None)
        return Proposal(
            outcome,
            self._library(
                last_good_state(self._home, Applied(Desired.from_data({}), {}, {}, "", self._home.root, None))
            ),
            refused=True,
        )

    def _foreign(self, desired: Desired) -> Hold | None:
        ours = self._inventory.state_name
        if ours in (None, desired.name) or self._request.take_over:
            return None
        theirs = f"is called '{desired.name}'" if desired.name else "has no name"
        reason = f"this home belongs to the desired state '{ours}', and this one {theirs}"
        return Hold(HOST, "guard", reason, "To hand the home over, add --take-over.", HOST)

    def _library(self, state: State) -> Library:
        return self._resources.enter_context(Library(Vault(self._home), state, offline=self._request.offline))

    @property
    def _host(self) -> str:
        return self._request.host or self._inventory.host_name()


def plan_for(home: Home, wanted: Wanted, inventory: Inventory, overrides: Overrides) -> Plan:
    return make_plan(wanted, inventory, observe(home, inventory, wanted.records), overrides)


def _with_snapshots(proposal: Proposal, state: State) -> Proposal:
    snapshots = {}
    for index in state.desired.indexes.values():
        if index.snapshot is None:
            continue
        if (content := state.folder.read(index.snapshot)) is None:
            proposal = proposal.noting(warning=f"the snapshot of index {index.name} is missing")
        else:
            snapshots[index.name] = content
    return proposal._replace(snapshots=snapshots)


def _explained(proposal: Proposal, revision: Revision, error: ReconcilerError) -> Proposal:
    """Say why the pulled revision is not the one planned."""
    if isinstance(error, DegradedError):
        return proposal.noting(errors=error.faults)
    reason = some([str(fault) for fault in error.faults], 3)
    return proposal.noting(
        hold=Hold(short(revision.commit or HOST), "bad_revision", reason, error.faults[0].remedy, HOST)
    )


def _check_adoptions(request: Request, wanted: Wanted, inventory: Inventory) -> None:
    keys = {key for record in wanted.records for key in record.hermes_keys}
    known = {*wanted.desired.skills, *wanted.desired.workers, *keys, *inventory.config}
    for name in request.adopt:
        if name not in known:
            remedy = did_you_mean(name, known, "Only a declared skill, worker or config key can be adopted.")
            raise InputError("usage", f"--adopt {name}: nothing of that name is declared", remedy)
