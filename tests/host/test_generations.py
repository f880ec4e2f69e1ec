"""`history`, `rollback`, `resume` and `gc`."""

import os
import shutil

import pytest

from tests.support.world import cli, skill_md


@pytest.fixture
def digests(world):
    """Three generations of `alpha`, and the digest of each."""
    upstream, found = world.upstream(), []
    world.declare("skills", "alpha", index="trusted")
    for body in ("One.\n", "Two.\n", "Three.\n"):
        upstream.publish("alpha", body)
        cli("update")
        world.apply()
        found.append(world.lock["alpha"]["digest"])
    shutil.rmtree(upstream.folder)
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    return found


def body(world):
    return (world.skills / "alpha/SKILL.md").read_text().removeprefix(skill_md("alpha", ""))


def test_history_lists_changes_and_not_repairs(world, digests):
    shutil.rmtree(world.skills / "alpha")
    world.apply()
    steps = [(g["generation"], g["added"], g["changed"]) for g in cli("history", "--json").json["generations"]]
    assert steps == [(1, ["alpha"], []), (2, [], ["alpha"]), (3, [], ["alpha"])]
    assert cli("history").out.splitlines()[-1].startswith("*   3")


def test_a_rollback_works_offline_and_pauses_until_resume(world, digests):
    cli("rollback")
    assert body(world) == "Two.\n"
    assert "reconcile resume" in cli("--apply", code=1).out
    assert list(world.plan(code=1).held.values()) == ["paused"]
    cli("rollback")
    assert body(world) == "One.\n"
    cli("resume")
    cli("status")
    world.apply()
    assert body(world) == "Three.\n"


def test_a_rollback_brings_back_nothing_revoked(world, digests):
    world.policy(revoked=[digests[0]])
    world.apply()
    assert cli("rollback", "1", "--json", code=1).held == {"alpha": "blocked"}
    assert body(world) == "Three.\n"


def test_a_paused_host_still_revokes(world, digests):
    cli("rollback", "1")
    world.policy(revoked=[digests[0]])
    assert world.apply(code=1).actions() == {"alpha": "remove"}
    assert cli("rollback", "1", "--json", code=1).held == {"alpha": "blocked"}


def test_an_unknown_generation_is_an_error(world, digests):
    assert "This host has 3, 2, 1." in cli("rollback", "7", code=2).err
    assert not cli("status", "--json").json["paused"]


def test_gc_keeps_what_recent_generations_need_and_the_rescued(world, digests):
    (world.skills / "alpha/mine.txt").write_text("Mine.\n")
    world.apply()
    assert cli("gc", "--keep", "2", "--plan", "--json").json["vault"] == digests[:1]
    assert cli("gc", "--keep", "2", "--json").json["vault"] == digests[:1]
    cli("rollback", "1", code=2)
    cli("rollback", "2")
    assert body(world) == "Two.\n"
    assert world.rescued
    cli("gc", "--rescued")
    assert not world.rescued


def test_two_hosts_with_the_same_skills_have_one_digest(world):
    world.local("alpha")
    homes = [("--home", world.root / name) for name in ("one", "two", "three")]
    for home in homes[:2]:
        world.apply(*home)
    world.local("alpha", "Two.\n")
    world.apply(*homes[2])
    one, two, three = (cli(*home, "status", "--json").json["digest"] for home in homes)
    assert one == two != three


def test_a_paused_host_revokes_even_without_its_applied_state(world, digests):
    cli("rollback", "1")
    (world.home / "reconciler/applied.json").write_text("{")
    world.policy(revoked=["alpha"])
    result = world.apply(code=1)
    assert (result.actions(), list(result.held.values())) == ({"alpha": "remove"}, ["paused"])


def test_rollbacks_go_on_past_a_generation_that_is_revoked(world, digests):
    world.policy(revoked=[digests[1]])
    world.apply()
    cli("rollback", code=1)
    cli("rollback")
    assert body(world) == "One.\n"
