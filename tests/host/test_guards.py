"""What stops an apply, and what nothing stops."""

import pytest

from tests.support.world import cli, skill_md, snapshot, write_files


@pytest.fixture
def three(world):
    for name in ("one", "two", "three"):
        world.local(name)
    world.policy(max_removals=2)
    world.apply()


def test_too_many_removals_are_all_held(world, three):
    world.write("skills", {})
    world.local("four")
    result = world.apply(code=1)
    assert result.held == {"one": "guard", "two": "guard", "three": "guard"}
    assert result.actions() == {"four": "create"}
    assert set(world.apply("--allow-removals").actions().values()) == {"remove"}


def test_removals_up_to_the_limit_go_ahead(world, three):
    cli("remove", "one", "two")
    assert world.apply().actions() == {"one": "remove", "two": "remove"}


@pytest.mark.parametrize("content", ["", "version: 1\nskills:\n", "version: 1\nskills: [\n"])
def test_unreadable_input_is_not_empty_input(world, three, content):
    before = snapshot(world.home)
    (world.state / "skills.yaml").write_text(content)
    assert world.apply("--allow-removals", code=2).json["errors"]
    assert snapshot(world.home) == before


def test_a_stale_lock_is_refused(world, upstream):
    world.declare("skills", "alpha", exclude=["references"])
    assert world.apply(code=2).json["errors"][0]["code"] == "stale_lock"
    assert not world.home.exists()


def test_expect_applies_only_the_plan_that_was_read(world, alpha):
    (alpha / "SKILL.md").write_text("First edit.\n")
    plan_id = world.plan().json["plan_id"]
    (alpha / "SKILL.md").write_text("Second edit.\n")
    refused = world.apply("--expect", plan_id, code=1)
    assert (refused.json["applied"], (alpha / "SKILL.md").read_text()) == (False, "Second edit.\n")
    assert world.apply("--expect", refused.json["plan_id"]).actions() == {"alpha": "repair"}


def test_exit_code_tells_pending_changes(world, upstream):
    world.plan("--exit-code", code=4)
    world.apply("--exit-code")
    assert world.plan("--exit-code").json["changes"] == []


def test_a_home_refuses_a_state_of_another_name(world, three):
    (world.state / "name.yaml").write_text("name: platform\n")
    world.apply()
    (world.state / "name.yaml").write_text("name: research\n")
    cli("remove", "one")
    assert "--take-over" in cli("--apply", code=1).out
    assert (world.skills / "one").exists()
    assert world.apply("--take-over").actions() == {"one": "remove"}


def test_a_state_inside_the_skills_folder_is_refused(world):
    world.state = world.skills / "state"
    world.skills.mkdir(parents=True)
    world.local("one")
    assert world.apply("--state", world.state, code=2).json["errors"][0]["code"] == "overlap"


@pytest.mark.parametrize("by", ["name", "digest"])
def test_a_revocation_passes_every_hold_and_empties_the_vault(world, alpha, by):
    (alpha / "mine.txt").write_text("Mine.\n")
    world.policy(on_drift="hold", max_removals=0, revoked=["alpha" if by == "name" else world.lock["alpha"]["digest"]])
    result = world.apply(code=1)
    assert result.actions() == result.actions("vault") == result.actions("pin") == {"alpha": "remove"}
    assert not alpha.exists()
    assert not list((world.home / "reconciler/vault").glob("*/SKILL.md"))
    assert b"Mine.\n" in world.rescued.values()
    assert world.apply(code=1).json["changes"] == []
    cli("remove", "alpha")
    assert world.apply().json["changes"] == []


def test_revoking_the_installed_version_lets_its_successor_in(world, upstream, alpha):
    world.policy(on_drift="hold", revoked=[world.lock["alpha"]["digest"]])
    (alpha / "mine.txt").write_text("Mine.\n")
    upstream.publish("alpha", "Fixed.\n")
    cli("update")
    world.apply()
    assert (alpha / "SKILL.md").read_text() == skill_md("alpha", "Fixed.\n")


@pytest.mark.parametrize("lock", ["version: 1\nskills: {}\n", "<<<<<<< ours\n"])
def test_a_revocation_does_not_wait_for_the_lock(world, alpha, lock):
    world.policy(revoked=["alpha"])
    world.local("beta")
    (world.state / "reconcile.lock").write_text(lock)
    assert world.apply(code=2).actions() == {"alpha": "remove"}
    assert not alpha.exists()
    assert not (world.skills / "beta").exists()


def test_a_change_to_what_dispatch_obeys_is_in_the_plan(world, alpha):
    world.policy(ad_hoc_skills=False, max_removals=3)
    (change,) = world.plan("--exit-code", code=4).json["changes"]
    assert (change["kind"], change["reason"]) == ("policy", "ad_hoc_skills true -> false")
    world.apply()
    assert world.plan().json["changes"] == []


def test_a_failed_apply_does_not_make_status_forget_a_hold(world, upstream):
    write_files(world.skills, {"alpha/SKILL.md": "Mine.\n"})
    world.apply(code=1)
    (world.state / "skills.yaml").write_text("[")
    world.apply(code=2)
    assert cli("status", "--json", code=1).held == {"alpha": "conflict"}


def test_a_home_that_is_a_file_or_a_loop_is_an_error(world, upstream):
    world.home.symlink_to(world.home)
    assert "not a directory" in cli(code=2).err


def test_an_ad_hoc_entry_ends_when_git_takes_its_name_over(world, upstream, alpha):
    upstream.publish("beta")
    cli("vet", "--name", "trusted/beta")
    assert len(cli("status", "--json").json["ad_hoc"]) == 1
    cli("add", "trusted/beta")
    world.apply()
    assert cli("status", "--json").json["ad_hoc"] == []


def test_a_revocation_deletes_the_copy_that_was_made_for_a_harness(world, alpha):
    cli("inject", "--name", "alpha", "--engine", "opencode")
    assert (world.home / "reconciler/injected/alpha").exists()
    world.policy(revoked=["alpha"])
    world.apply(code=1)
    assert not (world.home / "reconciler/injected/alpha").exists()
