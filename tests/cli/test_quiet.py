"""`--quiet` keeps holds, warnings, errors and answers."""

import pytest

from tests.support.world import FAIL_TEXT, WARN_TEXT, cli


@pytest.fixture
def upstream(world):
    upstream = world.upstream()
    upstream.publish("alpha")
    return upstream


def test_work_that_goes_well_says_nothing(world, upstream):
    for line in ("-q add trusted/alpha", "lock --quiet", "-q apply", "--apply -q", "apply -q", "refresh --confirm -q"):
        assert cli(*line.split()).text == ""
    assert (world.skills / "alpha").is_dir()
    upstream.publish("alpha", "Better.\n")
    for line in ("update", "remove alpha", "apply", "resume", "gc", "init other"):
        assert cli(*line.split(), "-q").text == ""
    assert not (world.skills / "alpha").exists()


def test_a_revocation_and_a_repair_are_no_trouble(world):
    world.local("alpha")
    world.apply()
    (world.skills / "alpha/SKILL.md").write_text("Edited.\n")
    assert cli("apply", "-q").text == ""
    assert cli("revoke", "alpha", "--reason", "bad", "-q").text == ""
    assert cli("revoke", "stranger", "--reason", "bad", "-q").out.startswith("warning: it matches nothing declared")


def test_a_hold_is_shown_with_its_findings_and_remedy(world, upstream):
    upstream.publish("risky", WARN_TEXT)
    added = cli("add", "trusted/*", "-q", code=1).out
    assert "awaits approval" in added
    assert "    WARN " in added
    applied = cli("apply", "-q", code=1).out
    assert "risky  awaiting_approval" in applied
    assert "reconcile approve risky" in applied
    assert "alpha" not in added + applied


def test_a_refusal_is_shown(world, upstream):
    upstream.publish("thief", FAIL_TEXT)
    assert cli("add", "trusted/thief", "-q", code=1).out.startswith("x thief  refused")


def test_errors_are_shown(world, upstream):
    assert cli("add", "trusted/missing", "-q", code=2).err == cli("add", "trusted/missing", code=2).err
    with upstream.down():
        assert "error: " in cli("refresh", "--confirm", "-q", code=3).out


def test_a_rollback_warns_of_its_pause(world):
    for name in ("alpha", "beta"):
        world.local(name)
        world.apply()
    assert cli("rollback", "-q").text == "Applies are paused, revocations aside, until `reconcile resume`.\n"


@pytest.mark.parametrize(
    "line",
    ["plan", "status", "history", "discover alpha", "gc --plan", "check", "worker list", "--json apply"],
)
def test_answers_and_json_are_whole(world, line):
    world.local("alpha")
    world.apply()
    result = cli("-q", *line.split())
    assert result.out
    assert result == cli(*line.split())
