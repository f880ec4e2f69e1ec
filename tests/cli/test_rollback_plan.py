"""`rollback --plan` prints the changes of `rollback`, and makes none."""

import pytest

from tests.support.world import cli, snapshot


@pytest.fixture(autouse=True)
def _two_generations(world):
    world.local("alpha", "First.\n")
    world.local("gamma")
    world.apply()
    world.local("alpha", "Second.\n")
    world.local("beta")
    world.declare("workers", "auditor", role="Review code.")
    world.apply()


def test_the_plan_is_what_the_rollback_does(world):
    (world.skills / "gamma/SKILL.md").write_text("Edited.\n")
    before = snapshot(world.home)
    planned = cli("rollback", "--plan", "--json")
    assert snapshot(world.home) == before
    assert planned.actions() == {"alpha": "update", "beta": "remove", "gamma": "repair"}
    assert (planned.json["applied"], planned.json["paused"], planned.json["generation"]) == (False, False, 1)
    done = cli("rollback", "--json").json
    for field in ("plan_id", "changes", "held", "generation"):
        assert planned.json[field] == done[field]


def test_nothing_revoked_is_planned_to_return(world):
    world.write("skills", {name: entry for name, entry in world.section("skills").items() if name != "gamma"})
    world.policy(revoked=["gamma"])
    world.apply()
    planned = cli("rollback", "1", "--plan", "--json", code=1)
    assert planned.held == {"gamma": "blocked"}
    assert planned.json["changes"] == cli("rollback", "1", "--json", code=1).json["changes"]


def test_the_text_advises_a_rollback_and_no_apply():
    text = cli("rollback", "--plan").out
    assert "- beta" in text
    assert "--apply" not in text
    assert text.endswith("reconcile rollback 1\n")


def test_a_paused_host_stays_paused():
    cli("rollback")
    assert cli("rollback", "2", "--plan", "--json").json["paused"] is True
    assert cli("status", "--json", code=1).json["paused"] is True


def test_a_home_without_generations_is_not_created(world):
    assert "no earlier generation" in cli("rollback", "--plan", "--home", "new", code=2).err
    assert not (world.root / "new").exists()
