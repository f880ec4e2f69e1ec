"""What an entry of `policy.revoked` matches, and what is said when it matches nothing or is lifted."""

import pytest

from tests.support.world import cli

pytestmark = pytest.mark.usefixtures("upstream")


@pytest.mark.parametrize("entry", ["DB-Migrate", "db_migrate", "db.migrate", "DBMIGRATE"])
def test_letter_case_and_separators_do_not_count(world, entry):
    world.policy(revoked=[entry])
    assert world.apply(code=1).actions() == {"db-migrate": "remove"}
    assert not (world.skills / "db-migrate").exists()
    assert cli("check", code=1)


def test_a_near_miss_is_questioned_by_check_plan_and_apply(world):
    world.policy(revoked=["db-migrat"])
    for command in ("check", "--plan", "--apply"):
        assert "Did you mean 'db-migrate'?" in cli(command).text


def test_the_start_of_a_pinned_commit_is_questioned(world):
    pin = world.lock["alpha"]
    world.policy(revoked=["x", pin["commit"][:7]])
    for command in ("check", "--plan", "--apply"):
        assert f"Did you mean 'alpha', or its pinned version {pin['digest']}?" in cli(command).text


def test_a_whole_commit_is_an_error_that_delays_no_other_entry(world):
    world.policy(revoked=[world.lock["alpha"]["commit"], "db-migrate"])
    result = world.apply(code=2)
    assert result.actions() == {"db-migrate": "remove"}
    assert "Did you mean 'alpha'" in result.text


def test_a_name_that_resembles_nothing_is_not_questioned(world):
    world.policy(revoked=["crypto-miner"])
    assert world.apply().json["warnings"] == []


def test_a_lifted_revocation_is_as_loud_as_a_new_one(world):
    world.policy(revoked=["alpha"])
    added = cli("--apply", code=1).out
    assert "Revocations\n  x alpha  revoked" in added
    assert "Rules for dispatch" not in added
    world.policy(revoked=[])
    assert "Revocations\n  ! alpha  revocation lifted" in cli("--plan").out
    result = world.apply()
    assert result.json["revocations"] == {"added": [], "lifted": ["alpha"]}
    assert "the revocation of alpha is lifted" in result.json["warnings"][0]
    assert result.actions() == {"alpha": "create"}


def test_another_spelling_of_an_entry_lifts_nothing(world):
    world.policy(revoked=["db-migrate"])
    world.apply(code=1)
    world.policy(revoked=["DB_Migrate"])
    assert world.plan(code=1).json["revocations"] == {"added": [], "lifted": []}


@pytest.mark.parametrize("also", [[], ["reconciler/applied.json"]])
def test_a_file_cut_to_zero_bytes_lifts_nothing(world, also):
    world.policy(revoked=["alpha"])
    world.apply(code=1)
    for file in (world.state / "policy.yaml", *(world.home / name for name in also)):
        file.write_bytes(b"")
    for _ in range(2):
        assert "policy.yaml: the file is empty" in cli("--apply", code=2).text
        assert not (world.skills / "alpha").exists()
    (world.state / "policy.yaml").write_text("# Nothing is revoked.\n")
    assert world.apply().actions() == {"alpha": "create"}


def test_a_file_cut_to_zero_bytes_removes_nothing(world):
    (world.state / "team.yaml").write_text("workers: {auditor: {}}\n")
    (world.state / "unused.yaml").write_bytes(b"")
    world.apply()
    (world.state / "team.yaml").write_bytes(b"")
    assert "has lost auditor" in cli("--apply", code=2).text
