"""The one planner: (kinds, wanted, inventory, observed) -> Plan."""

from collections.abc import Collection, Iterator, Sequence

from reconciler.model.address import Address
from reconciler.model.inventory import Inventory, Owned
from reconciler.model.revocations import missing_from
from reconciler.model.text import count
from reconciler.plan import cautions, store
from reconciler.plan.adoptions import declared_adoptions
from reconciler.plan.changes import HOST, THIS_PLAN, Hold, Notices, Plan, TreeChange, ValueChange, address_of
from reconciler.plan.folder import removal
from reconciler.plan.gated import plan_gated, revocation
from reconciler.plan.inputs import Observed, Overrides, Wanted
from reconciler.plan.kind import Decided, Kind, Scene, TreeKind, ValueKind
from reconciler.plan.target import Target
from reconciler.plan.trees import DecidedTrees, TreePlanner
from reconciler.plan.unmanaged import decide_strangers, in_the_way


class Planner:
    """Each method gives a whole plan, which starts with the `notices`. `kinds` are planned in their order."""

    def __init__(
        self,
        kinds: Sequence[Kind],
        wanted: Wanted,
        inventory: Inventory,
        observed: Observed,
        overrides: Overrides,
        notices: Notices,
    ) -> None:
        self._tree_kinds = [kind for kind in kinds if isinstance(kind, TreeKind)]
        self._value_kinds = [kind for kind in kinds if isinstance(kind, ValueKind)]
        self._wanted, self._inventory, self._observed = wanted, inventory, observed
        adopted = [*in_the_way(wanted, observed), *declared_adoptions(self._value_kinds, wanted, inventory)]
        self._overrides, self._notices = overrides.adopting(adopted), notices
        self._served = [target for name, target in wanted.targets.items() if name not in wanted.held]

    def in_full(self) -> Plan:
        """When there are too many removals, all of them are held, and everything else goes ahead."""
        plan = self._plan(guard_holds=())
        removals = [address_of(change) for change in plan.trees if change.guarded]
        removals += [address_of(change) for change in plan.values if change.guarded]
        limit = self._wanted.desired.policy.max_removals
        if len(removals) > limit and not self._overrides.allow_removals:
            reason = f"one of {count(len(removals), 'removal')}, and policy.max_removals is {limit}"
            remedy = "If they are meant, apply with --allow-removals or raise policy.max_removals."
            plan = self._plan([Hold.at(address, "guard", reason, remedy) for address in removals])
        return _as_expected(plan, self._overrides)

    def revocations_only(self) -> Plan:
        """For a host that is paused, or whose desired state is at fault: revocations do not wait."""
        inventory, wanted, observed = self._inventory, self._wanted, self._observed
        removals, of_values = list(self._revocations(wanted.targets)), list(self._revoked_values(wanted.targets))
        gone = {*map(address_of, removals), *map(address_of, of_values)}
        after = _without(inventory, gone)

        followers, values = [], dict(after.values)
        for kind, target in self._readable_values():
            if kind.about.follows and kind.about.one_for_each:
                scene = self._scene(kind, target, after, spared=())
                names = {at.name for at in gone if (at.target, at.kind) == (target.name, kind.about.follows)}
                followers += [c for c in kind.plan(scene).changes if c.action == "remove" and c.name in names]
                for name in scene.owned.keys() & names:
                    del values[scene.address(name)]
        plan = Plan(
            before=inventory,
            result=after._replace(values=values, withdrawn=inventory.revoked_projections(wanted.desired.policy)),
            targets=wanted.targets,
            trees=tuple(removals),
            vault=tuple(store.plan_vault(wanted, {})),
            values=(*of_values, *followers),
            held=(*self._notices.held, *(hold for holds in observed.revoked.values() for hold in holds)),
            warnings=(*self._notices.warnings, *cautions.namesakes_of_revoked(wanted, inventory, observed)),
            errors=(*self._notices.errors, *cautions.unread(inventory, observed)),
            revoked=self._newly_revoked(),
        )
        return _as_expected(plan, self._overrides)

    def _plan(self, guard_holds: Sequence[Hold]) -> Plan:
        wanted, inventory, observed, notices = self._wanted, self._inventory, self._observed, self._notices
        spared = set(map(address_of, guard_holds))
        trees = list(self._decide_trees(spared))
        on_held_targets = list(self._revocations(wanted.held))
        changes = (*(change for part in trees for change in part.changes), *on_held_targets)
        removed = {address_of(change) for change in changes if change.after is None}
        staying = {at: tree for at, tree in inventory.trees.items() if at not in removed}
        after = inventory._replace(trees=staying | {at: tree for part in trees for at, tree in part.owned.items()})
        values, after = self._decide_values(after, spared)
        values.append(Decided(list(self._revoked_values(wanted.held)), owned={}))
        after = _without(after, set(map(address_of, values[-1].changes)))
        strangers = decide_strangers(wanted, observed, after, changes, spared)
        used = {digest: candidate for part in trees for digest, candidate in part.used.items()}
        arrivals = [candidate for part in trees for candidate in part.arrivals]
        errors = (*observed.errors, *wanted.errors, *(fault for part in trees for fault in part.errors))
        return Plan(
            before=inventory,
            result=self._result(after, complete=not errors),
            targets=wanted.targets,
            trees=(*changes, *strangers.trees),
            vault=tuple(store.plan_vault(wanted, used)),
            values=(
                *(change for part in values for change in part.changes),
                *strangers.values,
                *store.plan_rules(wanted, inventory),
            ),
            held=(
                *notices.held,
                *strangers.held,
                *(hold for part in trees for hold in part.held),
                *store.ad_hoc_holds(wanted),
                *(hold for part in values for hold in part.held),
                *guard_holds,
            ),
            skipped=tuple(skip for part in trees for skip in part.skipped),
            warnings=(
                *notices.warnings,
                *observed.warnings,
                *cautions.namesakes_of_revoked(wanted, inventory, observed),
                *cautions.seen_twice(wanted, after, observed),
                *(warning for part in trees for warning in part.warnings),
                *dict.fromkeys(f"{each.record.name}: {gap}" for each in arrivals for gap in each.gaps),
                *(warning for part in values for warning in part.warnings),
            ),
            errors=tuple(dict.fromkeys((*notices.errors, *errors))),  # one outage fails a skill on every target
            licences={each.record.digest: each.licence for each in arrivals if each.licence},
            revoked=self._newly_revoked(),
            lifted=tuple(missing_from(self._revoked_before, wanted.desired.policy.revoked)),
            upkeep=tuple(change for part in values for change in part.upkeep),
            bytecode=tuple(file for part in trees for file in part.bytecode),
            unmanaged=tuple(strangers.left),
        )

    @property
    def _revoked_before(self) -> list[str]:
        return list(self._inventory.rules.get("policy", {}).get("revoked", ()))

    def _newly_revoked(self) -> dict[str, str]:
        policy = self._wanted.desired.policy
        return {
            entry: policy.revoked_because.get(entry, "") for entry in missing_from(policy.revoked, self._revoked_before)
        }

    def _revocations(self, targets: Collection[str]) -> Iterator[TreeChange]:
        for address, old in sorted(self._inventory.trees.items()):
            seen = self._observed.trees.get((address.target, address.kind))
            if seen and address.target in targets and self._wanted.desired.policy.revokes(old.name, old.digest):
                yield removal(address, old, seen.folders.get(old.folder), "revoked", guarded=False)

    def _revoked_values(self, targets: Collection[str]) -> Iterator[ValueChange]:
        for address, owned in sorted(self._inventory.revoked_values(self._wanted.desired.policy).items()):
            reading = self._observed.values.get((address.target, address.kind))
            if reading and address.target in targets:
                yield revocation(address, owned, reading.values.get(address.name))

    def _decide_trees(self, spared: Collection[Address]) -> Iterator[DecidedTrees]:
        for target in self._served:
            for kind in self._tree_kinds:
                if seen := self._observed.trees.get((target.name, kind.about.name)):
                    planner = TreePlanner(kind, target, self._wanted, self._inventory, seen, self._overrides, spared)
                    yield planner.decide()

    def _decide_values(self, after: Inventory, spared: Collection[Address]) -> tuple[list[Decided], Inventory]:
        """Each kind sees what those before it decided. One that could not be read keeps what it owns."""
        decisions = []
        for kind, target in self._readable_values():
            scene = self._scene(kind, target, after, spared)
            decided, admissions = plan_gated(kind, scene) if kind.gating else (kind.plan(scene), {})
            derived = kind.about.follows is not None
            decisions.append(decided)
            key = target.name, kind.about.name
            others = {at: owned for at, owned in after.values.items() if (at.target, at.kind) != key}
            own = {scene.address(n): Owned(value, derived, admissions.get(n)) for n, value in decided.owned.items()}
            after = after._replace(values=others | own)
        return decisions, after

    def _readable_values(self) -> Iterator[tuple[ValueKind, Target]]:
        for target in self._served:
            for kind in self._value_kinds:
                if (target.name, kind.about.name) in self._observed.values:
                    yield kind, target

    def _scene(self, kind: ValueKind, target: Target, after: Inventory, spared: Collection[Address]) -> Scene:
        reading = self._observed.values[target.name, kind.about.name]
        return Scene(
            kind=kind.about.name,
            target=target,
            live=reading.values,
            wanted=self._wanted,
            before=self._inventory,
            after=after,
            overrides=self._overrides,
            spared=spared,
            overriding=reading.overriding,
            users=reading.users,
            obstacles=reading.obstacles,
        )

    def _result(self, after: Inventory, *, complete: bool) -> Inventory:
        wanted = self._wanted
        emptied = set(wanted.retired) - after.targets_in_use
        targets = {name: record for name, record in after.targets.items() if name not in emptied}
        withdrawn = self._inventory.revoked_projections(wanted.desired.policy)
        after = after._replace(targets=targets, rules=store.rules_of(wanted.desired), withdrawn=withdrawn)
        if after.restoring is not None and not complete:
            return after  # the next apply goes on with the rollback
        state_name, host, revision = wanted.identity
        return after._replace(state_name=state_name, host=host, revision=revision, restoring=None)


def _without(inventory: Inventory, gone: Collection[Address]) -> Inventory:
    return inventory._replace(
        trees={address: tree for address, tree in inventory.trees.items() if address not in gone},
        values={address: owned for address, owned in inventory.values.items() if address not in gone},
    )


def empty_plan(inventory: Inventory, overrides: Overrides, notices: Notices) -> Plan:
    """For a run that can only say why it does nothing."""
    held, warnings, errors = notices
    return _as_expected(Plan(inventory, inventory, held=held, warnings=warnings, errors=errors), overrides)


def _as_expected(plan: Plan, overrides: Overrides) -> Plan:
    if overrides.expect is None or overrides.expect == plan.id:
        return plan
    reason = f"the plan is now {plan.id}, and --expect asked for {overrides.expect}"
    hold = Hold(HOST, "guard", reason, f"Read this plan, and if it is right use --expect {plan.id}.", THIS_PLAN)
    return plan._replace(held=(hold, *plan.held))
