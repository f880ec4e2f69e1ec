"""Choosing what to plan: the new revision, the last good one, a rollback, or nothing but revocations."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from reconciler.app.overlap import refuse_overlap_with_targets
from reconciler.app.preparation import is_ours, with_new_revocations
from reconciler.app.requests import Outcome, Request, Revision
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.revocations import cut_file_faults, has_empty_file, revocation_faults, revocation_warnings
from reconciler.desired.state import State
from reconciler.desired.vendored import has_vault
from reconciler.hermes.home import Home
from reconciler.host.applied import Applied, read_applied_if_whole
from reconciler.host.fetcher import Fetcher
from reconciler.host.generations import read_generation
from reconciler.host.last_good import last_good_state
from reconciler.host.observe import observe
from reconciler.host.placement import place, place_declared
from reconciler.host.resolve import Resolver, vaulted_names
from reconciler.host.revoked_copies import revoked_copies
from reconciler.host.targets import recorded_targets, targets_of_outer_home, targets_to_restore
from reconciler.host.vault import Vault
from reconciler.host.withdrawal import Withdrawn, as_before
from reconciler.kinds.registry import KINDS, value_kinds
from reconciler.model.address import Address
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.gated import split_name
from reconciler.model.inventory import Inventory
from reconciler.model.spec import Desired
from reconciler.model.text import some
from reconciler.model.tree import short
from reconciler.model.urls import source_key
from reconciler.plan.changes import HOST, Hold, Notices, Plan, address_of
from reconciler.plan.inputs import Identity, Overrides, Wanted, spellings_of
from reconciler.plan.planner import Planner, empty_plan

_NO_NOTICES = Notices()


class Proposal(NamedTuple):
    """A plan, with what apply needs beside it."""

    outcome: Outcome
    library: Fetcher
    applied: Applied | None = None  # to store
    snapshots: Mapping[str, bytes] = {}
    refused: bool = False  # not even revocations are to be applied

    # For callers of the library API. Planning itself amends no proposal.

    def having(self, **fields: Any) -> "Proposal":
        """With other fields in its outcome."""
        return self._replace(outcome=self.outcome._replace(**fields))

    def noting(self, **more: Any) -> "Proposal":
        """With a `hold`, a `warning` or `errors` ahead of its plan's own."""
        plan = self.outcome.plan
        held = (more["hold"], *plan.held) if more.get("hold") else plan.held
        warnings = (more["warning"], *plan.warnings) if more.get("warning") else plan.warnings
        errors = (*more.get("errors", ()), *plan.errors)
        return self.having(plan=plan._replace(held=held, warnings=warnings, errors=errors))


class _Occasion(NamedTuple):
    """What every case reports, whatever it goes on to plan."""

    attempted: str | None  # the revision that was asked for
    notices: Notices
    faults: tuple[Fault, ...] = ()  # of a desired state in a directory

    def noting(self, notices: Notices) -> "_Occasion":
        return self._replace(notices=self.notices.then(notices))


class Planning:
    def __init__(
        self,
        request: Request,
        home: Home,
        inventory: Inventory,
        resources: ExitStack,
        notices: Notices = _NO_NOTICES,
        fetcher: Fetcher | None = None,
        withdrawn: Sequence[Withdrawn] = (),
    ) -> None:
        self._request, self._home, self._inventory, self._resources = request, home, inventory, resources
        self._store, self._notices, self._withdrawn = home.store, notices, withdrawn
        self._ready_fetcher = fetcher  # for the revision that is to be proposed
        self._host = request.host or inventory.host_name()

    def propose(self, revision: Revision) -> Proposal:
        state = revision.state
        self._notices = self._notices.then(revision.notices)
        if state is None:
            return self._unusable_revision(revision, revision.error)
        if hold := self._of_another_state(state.desired) or self._of_the_outer_home(state.desired):
            return self._nothing(_Occasion(state.revision, self._notices.then(Notices(held=(hold,)))))
        if revision.error:
            return self._unusable_revision(revision, revision.error)
        if self._inventory.paused:
            return self._while_paused(revision, _Occasion(state.revision, self._notices))
        try:
            return self._in_full(state, revision, _Occasion(None, self._notices))
        except InputError as error:
            return self._unusable_revision(revision, error)

    def restore(self, number: int, applied: Applied) -> Proposal:
        """A generation, under the policy of `applied`."""
        return self._rollback(number, applied, _Occasion(None, self._notices))

    # Which case is it?

    def _unusable_revision(self, revision: Revision, error: ReconcilerError | None) -> Proposal:
        """It could not be fetched, verified or loaded, or it is at fault. Revocations go ahead in any case."""
        assert error
        if error.code == "usage":
            raise error
        occasion = self._explained(revision, error)
        if self._inventory.paused:
            return self._while_paused(revision, occasion)
        stored = read_applied_if_whole(self._store)
        last = with_new_revocations(stored, revision) if stored else None
        if last and revision.pulled and source_key(last.source) == source_key(revision.source):
            return self._last_good(last, revision, occasion)
        if revision.state:
            proposal = self._revocations(last.desired if last else revision.state.desired, last, occasion)
            if last != stored or proposal.outcome.changes or proposal.outcome.plan.held != occasion.notices.held:
                return proposal
        if revision.commit is None:
            raise error  # there is no revision to report on, and nothing to do
        return self._nothing(occasion)

    def _while_paused(self, revision: Revision, occasion: _Occasion) -> Proposal:
        occasion = occasion.noting(Notices(held=(Hold.pause(self._inventory.paused or ""),)))
        stored = read_applied_if_whole(self._store)
        last = with_new_revocations(stored, revision) if stored else None
        if last and self._inventory.restoring:
            return self._rollback(self._inventory.restoring, last, occasion)
        if last:
            return self._revocations(last.desired, last, occasion)
        if revision.state:
            return self._revocations(revision.state.desired, None, occasion)
        return self._nothing(occasion)

    # The cases.

    def _in_full(self, state: State, revision: Revision, occasion: _Occasion, last: Applied | None = None) -> Proposal:
        """`last` is given when `state` is the last good one, which then stays the one on record."""
        desired, request, inventory = state.desired, self._request, self._inventory
        if faults := self._faults_of(state):
            raise InputError.of(faults)
        groups = desired.groups_of(self._host, request.groups or ())
        fetcher = self._ready_fetcher if self._ready_fetcher and last is None else self._fetcher(state)
        placement = place_declared(self._store, desired, groups, inventory)
        refuse_overlap_with_targets(state, placement.targets.values())
        identity = Identity(desired.name, request.host or inventory.host, revision=None)
        wanted = Resolver(self._store, state, placement, fetcher).declared(groups, identity)
        label = state.revision  # asked only now, when reading the local skills has told it for free
        wanted = wanted._replace(identity=identity._replace(revision=label))

        snapshots, missing = _snapshots_of(state)
        overrides = Overrides(frozenset(request.adopt), request.allow_removals, request.expect)
        doubts = Notices(warnings=tuple(f"{fault.message}. {fault.remedy}" for fault in revocation_warnings(state)))
        notices = occasion.notices.then(doubts).then(missing).then(placement.notices)
        plan = plan_for(self._home, wanted, placement.inventory, overrides, notices, self._withdrawn)
        _check_adoptions(request, wanted, plan)

        local = {record.name: record.digest for record in wanted.records.values() if record.pin is None}
        applied = Applied(desired, state.lock, local, revision.source, state.base, label, request.ref, revision.folder)
        applied = applied._replace(
            vendored=has_vault(state.folder),
            servers=state.servers,
            attachments=state.attachments(),
            tips=tuple(tip for tip in revision.tips if tip.pin in revision.bases),
        )
        if last is None:
            occasion = occasion._replace(attempted=label)
        return self._proposal(plan, label, occasion, fetcher, last or applied, snapshots)

    def _last_good(self, last: Applied, revision: Revision, occasion: _Occasion) -> Proposal:
        warning = f"keeping to the last good revision, {short(last.revision or '')}"
        state = last_good_state(self._store, last)
        return self._in_full(state, revision, occasion.noting(Notices(warnings=(warning,))), last)

    def _rollback(self, number: int, applied: Applied, occasion: _Occasion) -> Proposal:
        generation = read_generation(self._store, number)
        if generation is None:
            raise InputError("no_generation", f"generation {number} is gone", "Run `reconcile resume`.")
        state = last_good_state(self._store, applied)
        fetcher, targets = self._fetcher(state), targets_to_restore(self._store, generation.inventory, self._inventory)
        placement = place(self._store, targets, self._inventory, occasion.notices)
        wanted = Resolver(self._store, state, placement, fetcher).restored(generation, applied)
        overrides = Overrides(allow_removals=True, expect=self._request.expect)
        plan = plan_for(self._home, wanted, placement.inventory, overrides, placement.notices, self._withdrawn)
        occasion = occasion._replace(attempted=occasion.attempted or generation.inventory.revision)
        return self._proposal(plan, plan.result.revision, occasion, fetcher, applied)

    def _revocations(self, desired: Desired, applied: Applied | None, occasion: _Occasion) -> Proposal:
        inventory, overrides = self._inventory, Overrides(expect=self._request.expect)
        wanted = Wanted(
            desired=desired,
            identity=Identity(inventory.state_name, inventory.host, inventory.revision),
            targets=recorded_targets(self._store, inventory),
            vaulted=vaulted_names(self._store, desired),
        )
        plan = _planner(wanted, inventory, overrides, occasion.notices, self._withdrawn).revocations_only()
        return self._proposal(plan, inventory.revision, occasion, self._fetcher(None), applied)

    def _nothing(self, occasion: _Occasion) -> Proposal:
        plan = empty_plan(self._inventory, Overrides(expect=self._request.expect), occasion.notices)
        outcome = Outcome(plan, self._home, self._host, self._inventory.revision, occasion.attempted, occasion.faults)
        return Proposal(outcome, self._fetcher(None), refused=True)

    # What the cases share.

    def _proposal(
        self,
        plan: Plan,
        revision: str | None,
        occasion: _Occasion,
        fetcher: Fetcher,
        applied: Applied | None,
        snapshots: Mapping[str, bytes] | None = None,
    ) -> Proposal:
        diffs = {}
        if self._request.diff:
            from reconciler.host.diffs import plan_diffs

            diffs = plan_diffs(plan, fetcher)
        outcome = Outcome(plan, self._home, self._host, revision, occasion.attempted, occasion.faults, diffs)
        return Proposal(outcome, fetcher, applied, snapshots or {}, refused=plan.is_refused)

    def _faults_of(self, state: State) -> tuple[Fault, ...]:
        faults = [
            *(state.lock_faults or stale_faults(state.desired, state.lock, state.servers)),
            *revocation_faults(state),
        ]
        if has_empty_file(state):
            applied = read_applied_if_whole(self._store)
            faults[:0] = cut_file_faults(
                state, applied.desired if applied else Desired.from_data(self._inventory.rules)
            )
        return tuple(faults)

    def _explained(self, revision: Revision, error: ReconcilerError) -> _Occasion:
        """With the reason why the revision is not the one planned."""
        occasion = _Occasion(revision.state.revision if revision.state else revision.commit, self._notices)
        if isinstance(error, DegradedError):
            return occasion.noting(Notices(errors=error.faults))
        if not revision.pulled:
            return occasion._replace(faults=error.faults)
        reason = some([str(fault) for fault in error.faults], 3)
        hold = Hold(short(revision.commit or HOST), "bad_revision", reason, error.faults[0].remedy, HOST)
        return occasion.noting(Notices(held=(hold,)))

    def _of_another_state(self, desired: Desired) -> Hold | None:
        if is_ours(desired, self._inventory, self._request):
            return None
        name = self._inventory.state_name
        ours = f"the desired state '{name}'" if name else "a desired state with no name and other skills"
        theirs = f"is called '{desired.name}'" if desired.name else "has no name"
        reason = f"this home belongs to {ours}, and this one {theirs}"
        return Hold(HOST, "guard", reason, f"To hand the home over, add {self._request.take_over_options}.", HOST)

    def _of_the_outer_home(self, desired: Desired) -> Hold | None:
        """A shell that a profile starts has that profile as its home. An apply there must not split it off unasked."""
        home = self._home.root
        is_declared = any(spec.profile == home.name for spec in desired.targets.values())
        if not is_declared or self._inventory != Inventory() or self._request.take_over:
            return None
        for target in targets_of_outer_home(self._store):
            if target.root == home:
                reason = f"this profile is the target {target.name} of the home {target.home}"
                remedy = f"Use --home {target.home}. To give the profile an inventory of its own, add --take-over."
                return Hold(HOST, "guard", reason, remedy, HOST)
        return None

    def _fetcher(self, state: State | None) -> Fetcher:
        return self._resources.enter_context(Fetcher(Vault(self._store), state, offline=self._request.offline))


def plan_for(
    home: Home,
    wanted: Wanted,
    inventory: Inventory,
    overrides: Overrides,
    notices: Notices = _NO_NOTICES,
    withdrawn: Sequence[Withdrawn] = (),
) -> Plan:
    """Observe and plan. `wanted` says where the targets of `home` are."""
    return _planner(wanted, inventory, overrides, notices, withdrawn).in_full()


def _planner(
    wanted: Wanted, inventory: Inventory, overrides: Overrides, notices: Notices, withdrawn: Sequence[Withdrawn]
) -> Planner:
    values = {**wanted.values, **{address: gated.value for address, gated in wanted.gated.items()}}
    observed = observe(wanted.targets, inventory, wanted.records, values)
    observed = as_before(observed, withdrawn, wanted.targets, inventory)
    copies = revoked_copies(wanted.desired.policy, wanted.targets, inventory, observed)
    observed = observed._replace(revoked=copies.of_strangers)
    return Planner(KINDS, wanted, inventory, observed, overrides, notices.then(copies.elsewhere))


def _snapshots_of(state: State) -> tuple[dict[str, bytes], Notices]:
    """The files that dispatch will search, by index, and a warning for each that is missing."""
    snapshots, warnings = {}, []
    for index in state.desired.indexes.values():
        content = state.read(index.snapshot) if index.snapshot else None
        if content is not None:
            snapshots[index.name] = content
        elif index.snapshot:
            warnings.append(f"the snapshot of index {index.name} is missing")
    return snapshots, Notices(warnings=tuple(warnings))


def _check_adoptions(request: Request, wanted: Wanted, plan: Plan) -> None:
    """What is declared for other hosts is known too, so that one command line serves a fleet."""
    if not request.adopt:
        return
    desired = wanted.desired
    declared = set(map(split_name, desired.resources))
    for kind in value_kinds():
        for each in kind.declared(desired):
            declared.update((kind.about.name, name) for name in (each.name, *each.entry[1:]))
    known = {Address(target, kind, name) for kind, name in declared for target in desired.targets}
    known.update(plan.before.values, plan.result.values, map(address_of, plan.held))
    spellings = {spelling for address in known for spelling in spellings_of(address)}
    spellings.update(key for record in wanted.records.values() for key in record.agent_keys)
    for name in request.adopt:
        if name not in spellings:
            remedy = did_you_mean(name, spellings, "Write [KIND/]NAME[@TARGET] of something declared.")
            raise InputError("usage", f"--adopt {name}: nothing of that name is declared", remedy)
