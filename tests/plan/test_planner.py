"""The planner's tables, with no file system: one skill and one value, in every combination of their three states."""

from pathlib import Path

import pytest

from reconciler.kinds.registry import tree_kind
from reconciler.model.address import Address
from reconciler.model.errors import Fault
from reconciler.model.inventory import Installed, Inventory, Owned
from reconciler.model.spec import LOCAL, Desired
from reconciler.model.tree import digest_of
from reconciler.plan.candidates import Candidate, Unavailable
from reconciler.plan.changes import Hold, Notices
from reconciler.plan.gate import Decision
from reconciler.plan.inputs import Identity, Observed, Overrides, Reading, SeenTrees, Wanted
from reconciler.plan.kind import About, ValueKind
from reconciler.plan.planner import Planner
from reconciler.plan.target import Target
from reconciler.plan.values import plan_declared
from reconciler.targets.registry import AGENTS

TARGET = Target("codex", AGENTS["codex"], Path("/codex"), Path("/home"))
SKILL, VALUE = Address("codex", "skill", "alpha"), Address("codex", "note", "alpha")
KINDS = [tree_kind("skill"), ValueKind(About("note", "Notes"), read=None, plan=plan_declared, write=None)]
DOWN = Unavailable(Fault("unreachable", "it is down"), None)


def files(version):
    return {"SKILL.md": f"100644 {version}"}


def record(version):
    return Installed("alpha", "alpha", f"sha256:{version}", files(version), digest_of(files(version)), None, "local")


def candidate(version, outcome="admitted", platforms=()):
    return Candidate(record(version), Decision(outcome, "PASS", LOCAL, False, ()), platforms, ())


def planner(declared, owned, live, *, tree=None, policy=None, notices=(), **overrides):
    """The skill and the value are both at these versions. `tree` stands in for the declared skill."""
    wanted = Wanted(
        desired=Desired.from_data({"policy": policy or {}}),
        identity=Identity("state", None, "new"),
        targets={"codex": TARGET},
        trees={SKILL: tree or candidate(declared)} if declared else {},
        kept={SKILL: candidate(owned)} if owned else {},
        values={VALUE: declared} if declared else {},
        platform="linux",
    )
    inventory = Inventory(trees={SKILL: record(owned)}, values={VALUE: Owned(owned)}) if owned else Inventory()
    observed = Observed(
        trees={("codex", "skill"): SeenTrees(TARGET.skills, {"alpha": files(live)} if live else {})},
        values={("codex", "note"): Reading({"alpha": live} if live else {})},
    )
    return Planner(KINDS, wanted, inventory, observed, Overrides(**overrides), Notices(*notices))


def steps(plan, kind):
    changes = [change.action + " and rescue" * change.rescue for change in plan.changes if change.kind == kind]
    return changes + [f"held: {hold.code}" for hold in plan.held if hold.kind == kind]


REPAIR, HOLD, ADOPT = {}, {"policy": {"on_drift": "hold"}}, {"adopt": frozenset({"alpha"})}


@pytest.mark.parametrize(
    ("declared", "owned", "live", "options", "step", "owned_afterwards"),
    [
        (1, None, None, REPAIR, "create", 1),
        (1, None, 1, REPAIR, "adopt", 1),
        (1, None, 9, REPAIR, "held: conflict", None),
        (1, None, 9, ADOPT, "adopt and rescue", 1),
        (1, 1, 1, REPAIR, None, 1),
        (1, 1, None, HOLD, "repair", 1),
        (1, 1, 9, REPAIR, "repair and rescue", 1),
        (1, 1, 9, HOLD, "held: drift", 1),
        (1, 1, 9, HOLD | ADOPT, "repair and rescue", 1),
        (2, 1, 1, HOLD, "update", 2),
        (2, 1, 2, HOLD, None, 2),
        (2, 1, 9, REPAIR, "repair and rescue", 2),
        (2, 1, 9, HOLD, "held: drift", 1),
        (None, 1, 1, HOLD, "remove", None),
        (None, 1, 9, HOLD, "remove and rescue", None),
        (None, 1, None, REPAIR, "remove", None),
        (None, None, 9, REPAIR, None, None),
        (None, 1, 1, {"policy": {"max_removals": 2}}, "remove", None),
        (None, 1, 1, {"policy": {"max_removals": 1}}, "held: guard", 1),
        (None, 1, 1, {"policy": {"max_removals": 1}, "allow_removals": True}, "remove", None),
    ],
)
def test_trees_and_values_share_one_table(declared, owned, live, options, step, owned_afterwards):
    plan = planner(declared, owned, live, **options).in_full()
    assert steps(plan, "skill") == steps(plan, "note") == ([step] if step else [])
    assert plan.result.trees == ({SKILL: record(owned_afterwards)} if owned_afterwards else {})
    assert plan.result.values == ({VALUE: Owned(owned_afterwards)} if owned_afterwards else {})


@pytest.mark.parametrize(
    ("tree", "live", "policy", "expected", "stays"),
    [
        (candidate(2, "awaiting_approval"), 1, {}, ["held: awaiting_approval"], True),
        (candidate(2, "blocked"), 1, {}, ["held: blocked"], True),
        (candidate(2, "blocked"), 9, {}, ["repair and rescue", "held: blocked"], True),
        (candidate(2, "blocked"), 1, {"revoked": ["sha256:1"]}, ["remove", "held: blocked"], False),
        (DOWN, 1, {}, [], True),
        (DOWN, None, {}, ["repair"], True),
        (DOWN, 1, {"revoked": ["alpha"], "max_removals": 0}, ["remove"], False),
        (candidate(2, platforms=("macos",)), 1, {}, ["remove"], False),
    ],
)
def test_when_the_declared_version_cannot_be_had(tree, live, policy, expected, stays):
    plan = planner(2, 1, live, tree=tree, policy=policy).in_full()
    assert steps(plan, "skill") == expected
    assert plan.result.trees == ({SKILL: record(1)} if stays else {})
    assert bool(plan.errors) == (tree is DOWN)


@pytest.mark.parametrize(("revoked", "expected"), [([], []), (["alpha"], ["remove"]), (["sha256:1"], ["remove"])])
def test_revocations_only(revoked, expected):
    plan = planner(2, 1, 1, policy={"revoked": revoked, "max_removals": 0}).revocations_only()
    assert (steps(plan, "skill"), steps(plan, "note"), plan.result.revision) == (expected, [], None)


def test_a_plan_is_whole_with_its_notices_and_its_refusal():
    notices = (Hold.pause("why"),), ("a warning",)
    plan = planner(1, None, None, notices=notices).in_full()
    assert (plan.held, plan.warnings, plan.result.revision, plan.is_refused) == (*notices, "new", False)
    assert not planner(1, None, None, notices=notices, expect=plan.id).in_full().is_refused
    assert planner(2, None, None, notices=notices, expect=plan.id).in_full().is_refused
