"""A Hermes profile as a target."""

import shutil

import pytest

from tests.support.children import run_until_step, some_steps
from tests.support.targets import changes_of, declare_targets, holds_of, root_of
from tests.support.world import cli, skill_md, snapshot, write_files


@pytest.fixture
def profile(world):
    declare_targets(world, "research")
    world.local("alpha")
    world.declare("skills", "alpha", targets=["hermes", "research"], category="cloud")
    return root_of(world, "research")


def test_a_profile_is_created_even_with_no_skill_and_is_never_removed(world):
    declare_targets(world, "research")
    assert changes_of(world.apply(), "profile") == {("research", "research"): "create"}
    assert root_of(world, "research").stat().st_mode & 0o777 == 0o700
    assert world.apply().json["changes"] == []
    world.write("targets", {})
    assert world.apply().json["changes"] == []
    assert root_of(world, "research").is_dir()


def test_a_kill_at_any_step_of_creating_it(world, profile, no_flush):
    for step in some_steps(3):
        shutil.rmtree(world.home, ignore_errors=True)
        if run_until_step(step, [world.home], ["--apply"]) is None:
            break
        world.apply()
        assert profile.stat().st_mode & 0o777 == 0o700
    assert step > 10


def test_it_has_hermess_categories_pins_and_name_rules(world, profile):
    write_files(profile, {"skills/notes/alpha/SKILL.md": skill_md("alpha", "Mine.\n")})
    assert holds_of(world.apply(code=1)) == {("research", "alpha"): "conflict"}
    assert changes_of(world.apply("--adopt", "alpha"), "pin") == {("research", "alpha"): "create"}
    assert (profile / "skills/cloud/alpha/SKILL.md").read_text() == skill_md("alpha")
    assert not (profile / "reconciler").exists()


@pytest.mark.parametrize("was_ours", [False, True])
def test_one_with_an_inventory_of_its_own_stays_its_own(world, profile, was_ours):
    if was_ours:
        world.apply()
        assert world.apply("--home", profile, code=1).held == {"host": "guard"}
        assert not (profile / "reconciler").exists()
    world.apply("--home", profile, "--take-over")
    before = snapshot(profile)
    world.local("alpha", "Two.\n")
    assert holds_of(world.apply(code=1)) == {("research", "research"): "conflict"}
    assert (world.skills / "cloud/alpha/SKILL.md").read_text() == skill_md("alpha", "Two.\n")
    world.write("targets", {})
    world.declare("skills", "alpha", targets=None)
    assert world.apply().json["changes"] == []
    assert snapshot(profile) == before


def test_a_profile_with_its_own_inventory_takes_what_is_declared_for_it(world, profile):
    world.declare("skills", "alpha", targets=["research"])
    world.declare("targets", "other", agent="hermes", profile="other")
    result = world.apply("--home", profile)
    assert changes_of(result) == {("hermes", "alpha"): "create"}
    assert result.json["warnings"] == [
        "the target other is left out: this home is itself a profile, and Hermes has none inside another"
    ]


def test_a_profile_leaves_the_other_agents_to_the_home_around_it(world):
    declare_targets(world, "codex")
    world.local("alpha")
    world.policy(targets=["hermes", "codex"])
    world.apply()
    result = world.apply("--home", world.home / "profiles/own")
    assert changes_of(result) == {("hermes", "alpha"): "create"}
    assert "manages it" in result.json["warnings"][0]


@pytest.mark.parametrize("target", ["research", "claude-code"])
def test_a_link_to_the_homes_skills_is_held(world, profile, target):
    declare_targets(world, target)
    world.declare("workers", "scout", firewall=True, targets=["research"])
    world.skills.mkdir(parents=True)
    root_of(world, target).mkdir(parents=True)
    (root_of(world, target) / "skills").symlink_to(world.skills)
    assert holds_of(world.apply(code=1)) == {(target, target): "conflict"}
    assert not (world.home / "config.yaml").exists()


def test_a_deleted_profile_stays_deleted_when_it_is_dropped(world, profile):
    world.apply()
    shutil.rmtree(profile)
    world.write("targets", {})
    world.declare("skills", "alpha", targets=None)
    assert changes_of(world.apply()) == {("research", "alpha"): "remove"}
    assert not profile.exists()


def test_a_profile_that_is_taken_over_takes_its_workers_off_the_roster(world, profile):
    world.declare("workers", "scout", targets=["research"])
    world.apply()
    world.apply("--home", profile, "--take-over")
    assert "gives up what it put there" in world.apply(code=1).json["warnings"][0]
    assert ("scout" in cli("worker", "list").out, "scout" in cli("worker", "list", "--home", profile).out) == (
        False,
        True,
    )


def test_the_active_profile_is_no_worry_once_it_is_a_target(world, profile):
    write_files(world.home, {"active_profile": "research\n"})
    assert world.apply().json["warnings"] == []
    write_files(world.home, {"active_profile": "other\n"})
    assert "follows the profile 'other'" in world.apply().json["warnings"][0]


def test_a_home_that_is_moved_takes_its_profiles_along(world, profile):
    world.apply()
    moved = world.home.rename(world.root / "moved")
    assert world.apply("--home", moved).json["changes"] == []
    assert not world.home.exists()


def test_a_worker_of_a_profile_is_on_the_homes_roster(world, profile):
    world.declare("workers", "scout", targets=["research"], skills=["alpha"], endpoint="http://127.0.0.1:8643")
    assert world.apply().json["warnings"] == []
    assert "scout" in cli("worker", "list").out
    world.declare("skills", "alpha", targets=["hermes"])
    assert "is not declared for research" in cli("--plan", code=2).err
