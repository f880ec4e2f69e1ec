"""Every kind, on every target that takes it, keeps one contract."""

from reconciler.kinds.registry import KINDS
from reconciler.model.gated import GATED
from reconciler.plan.kind import TreeKind
from reconciler.targets.registry import AGENTS
from tests.contract.resources import RESOURCES, THEIRS, each_resource
from tests.support.targets import DECLARATIONS
from tests.support.world import cli, snapshot

contested = each_resource(lambda resource: resource.is_contested)
gated = each_resource(lambda resource: resource in map(RESOURCES.get, GATED))
followers = each_resource(lambda resource: not resource.is_contested)


def installed(resource, version=1):
    resource.declare(version)
    resource.world.apply()
    assert resource.live() == version


def assert_converged(resource):
    before = snapshot(resource.world.home) | snapshot(resource.root)
    assert resource.world.apply().json["changes"] == []
    assert snapshot(resource.world.home) | snapshot(resource.root) == before
    assert cli("status", "--json").json["drift"] == []


def has_rescued_theirs(resource):
    return any(b"%d" % THEIRS in content for content in resource.world.rescued.values())


def test_every_agent_is_covered():
    assert {declaration.get("agent", name) for name, declaration in DECLARATIONS.items()} == AGENTS.keys()


@each_resource()
def test_create(world, resource):
    resource.declare(1)
    planned = world.plan()
    assert (resource.action_in(planned), resource.live()) == ("create", None)
    assert world.apply().json["changes"] == planned.json["changes"]
    assert resource.live() == 1
    assert_converged(resource)


@each_resource(lambda resource: resource.has_versions)
def test_update(world, resource):
    installed(resource)
    resource.declare(2)
    assert (resource.action_in(world.apply()), resource.live(), world.rescued) == ("update", 2, {})
    assert_converged(resource)


@contested
def test_what_is_equal_already_is_adopted(world, resource):
    resource.overwrite(1)
    resource.declare(1)
    assert (resource.action_in(world.apply()), resource.live(), world.rescued) == ("adopt", 1, {})
    assert_converged(resource)


@contested
def test_a_conflict_is_held_until_it_is_adopted(world, resource):
    resource.overwrite(THEIRS)
    resource.declare(1)
    (hold,) = world.apply(code=1).json["held"]
    assert (hold["target"], hold["kind"], hold["name"]) == (resource.target, resource.kind, resource.name)
    assert (hold["code"], resource.live()) == ("conflict", THEIRS)
    assert resource.action_in(world.apply("--adopt", f"{resource.kind}/{resource.name}")) == "adopt"
    assert resource.live() == 1
    assert has_rescued_theirs(resource)
    assert_converged(resource)


@followers
def test_a_follower_is_never_held_and_leaves_what_it_found(world, resource):
    resource.overwrite(THEIRS)
    resource.declare(1)
    assert world.apply().held == {}
    assert_converged(resource)
    resource.undeclare()
    world.apply()
    assert resource.live() == THEIRS


@contested
def test_an_edit_is_drift_that_is_held_or_rescued(world, resource):
    installed(resource)
    resource.overwrite(THEIRS)
    (drift,) = cli("status", "--json").json["drift"]
    assert (drift.get("target", "hermes"), drift["kind"], drift["state"]) == (resource.target, resource.kind, "edited")
    world.policy(on_drift="hold")
    assert (world.apply(code=1).held, resource.live()) == ({resource.name: "drift"}, THEIRS)
    world.policy(on_drift="repair")
    assert (resource.action_in(world.apply()), resource.live()) == ("repair", 1)
    assert has_rescued_theirs(resource)
    assert_converged(resource)


@each_resource()
def test_what_was_deleted_comes_back(world, resource):
    installed(resource)
    resource.overwrite(None)
    result = world.apply()
    assert resource.action_in(result) == "repair" or result.json["upkeep"]["manifest_lines"]
    assert resource.live() == 1
    assert_converged(resource)


@each_resource()
def test_remove(world, resource):
    installed(resource)
    resource.undeclare()
    assert (resource.action_in(world.apply()), resource.live(), world.rescued) == ("remove", None, {})
    assert_converged(resource)


@each_resource()
def test_the_guard_holds_a_removal(world, resource):
    installed(resource)
    resource.undeclare()
    world.policy(max_removals=0)
    assert (set(world.apply(code=1).held.values()), resource.live()) == ({"guard"}, 1)
    world.apply("--allow-removals")
    assert resource.live() is None


@each_resource()
def test_rollback(world, resource):
    installed(resource)
    if resource.is_contested:  # a follower's version is not on record
        installed(resource, 2)
    resource.undeclare()
    world.apply()
    cli("rollback", "1")
    assert resource.live() == 1
    assert cli("status", "--json", code=1).json["drift"] == []


@gated
def test_a_revocation_takes_it_away_past_the_guard_a_pause_and_an_edit(world, resource):
    installed(resource)
    installed(resource, 2)
    cli("rollback")
    resource.overwrite(THEIRS)
    world.policy(max_removals=0, on_drift="hold", revoked=[f"{resource.kind}/{resource.name.upper()}"])
    assert (resource.action_in(world.apply(code=1)), resource.live()) == ("remove", None)
    assert has_rescued_theirs(resource)
    cli("resume")
    assert (world.apply(code=1).held, resource.live()) == ({resource.name: "blocked"}, None)


@gated
def test_a_revoked_version_does_not_come_back_by_rollback(world, resource):
    installed(resource)
    (ours,) = (each for each in cli("status", "--json").json["resources"] if each["kind"] == resource.kind)
    installed(resource, 2)
    world.policy(revoked=[ours["digest"]])
    world.apply()
    assert cli("rollback", "1", "--json", code=1).held == {resource.name: "blocked"}
    assert resource.live() == 2


@gated
def test_what_nobody_declared_is_listed_held_or_quarantined(world, resource):
    resource.overwrite(THEIRS)
    assert "matches" not in cli("--apply").out
    (theirs,) = (each for each in cli("status", "--json").json["resources"] if not each["managed"])
    assert (theirs["target"], theirs["kind"], theirs["verdict"]) == (resource.target, resource.kind, "PASS")
    world.policy(unmanaged="hold")
    assert (world.apply(code=1).held, resource.live()) == ({theirs["name"]: "unmanaged"}, THEIRS)
    world.policy(unmanaged="quarantine", max_removals=0)
    assert (world.apply(code=1).held, resource.live()) == ({theirs["name"]: "guard"}, THEIRS)
    world.apply("--allow-removals")
    assert resource.live() is None
    assert has_rescued_theirs(resource)
    assert_converged(resource)
    assert "The host matches" in cli("--apply").out


@gated
def test_under_quarantine_what_is_in_the_way_gives_way(world, resource):
    resource.overwrite(THEIRS)
    resource.declare(1)
    world.policy(unmanaged="quarantine")
    assert (resource.action_in(world.apply()), resource.live()) == ("adopt", 1)
    assert has_rescued_theirs(resource)
    assert_converged(resource)


def test_the_model_and_the_registry_agree_on_what_meets_the_gate():
    sections = {kind.about.name: kind.about.section for kind in KINDS if isinstance(kind, TreeKind) or kind.gating}
    assert sections == {name: kind.section for name, kind in GATED.items()}
