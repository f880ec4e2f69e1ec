"""`reconcile revoke`."""

import re

import pytest

from tests.support.world import cli, git, skill_md, snapshot

pytestmark = pytest.mark.usefixtures("upstream")


def revoke(*arguments, code=0):
    return cli("revoke", *arguments, "--reason", "it leaks keys", code=code)


def test_it_revokes_and_undeclares_offline(world, upstream):
    world.declare("workers", "auditor", skills=["alpha", "db-migrate"])
    with upstream.down():
        result = revoke("DB_Migrate", "--json").json
        assert (result["revoked"], result["undeclared"], result["workers"]) == (["db-migrate"],) * 2 + (["auditor"],)
        assert list(world.lock) == list(world.section("skills")) == ["alpha"]
        assert world.section("workers")["auditor"]["skills"] == ["alpha"]
        applied = cli("--apply").out
        assert "x db-migrate  revoked: db-migrate was declared: it leaks keys" in applied
        assert "updated" not in applied
    assert not (world.skills / "db-migrate").exists()


@pytest.mark.parametrize(
    "before",
    [
        "policy:\n  revoked:\n    - old  # a miner\n",
        "policy:\n  revoked: [old]  # a miner\n",
        "policy:\r\n  revoked:\r\n  - old  # a miner\r\n",
        "policy: {revoked: [old]}  # a miner\n",
    ],
)
def test_earlier_entries_keep_their_comments(world, before):
    (world.state / "policy.yaml").write_bytes(before.encode())
    revoke("alpha")
    assert world.section("policy") == {"revoked": ["old", "alpha"]}  # no key that an earlier release would refuse
    assert "# alpha was declared: it leaks keys" in (world.state / "policy.yaml").read_text()
    assert "# a miner" in (world.state / "policy.yaml").read_text()


def test_a_second_time_changes_nothing(world):
    revoke("alpha")
    before = snapshot(world.state)
    assert "No file was changed" in revoke("alpha").out
    assert snapshot(world.state) == before


def test_a_name_that_is_not_declared_is_revoked_with_a_question(world):
    assert "Did you mean 'alpha'?" in revoke("alpah").out
    assert world.section("policy")["revoked"] == ["alpah"]
    assert "Did you mean 'alpha'?" in cli("--apply").out


def test_a_name_that_was_declared_is_not_questioned_for_resembling_another(world):
    world.local("alpha2")
    revoke("alpha")
    assert world.apply().json["warnings"] == []


def test_this_version_tells_the_way_back_and_that_way_works(world, upstream):
    git(world.state, "init", "--quiet")
    for body in ("Bad.\n", None):
        git(world.state, "add", "--all")
        git(world.state, "commit", "--quiet", "--message", "Pin")
        if body:
            upstream.publish("alpha", body)
            cli("update")
    world.apply()
    digest = world.lock["alpha"]["digest"]
    (commit,) = re.findall(r"`ref: (\w+)`", revoke("alpha", "--this-version").out)
    assert world.section("policy")["revoked"] == [digest]
    assert world.apply(code=1).actions() == {"alpha": "remove"}
    world.declare("skills", "alpha", ref=commit)
    cli("lock")
    world.apply()
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["alpah", "--this-version", "--reason", "x"], "Did you mean 'alpha'?"),
        (["0123456789abcdef", "--reason", "x"], "neither a skill's name nor a whole digest"),
        (["sha256:0123", "--reason", "x"], "digest"),
        (["alpha", "--reason", " "], "--reason is empty"),
    ],
)
def test_bad_input_writes_nothing(world, arguments, message):
    before = snapshot(world.state)
    assert message in cli("revoke", *arguments, code=2).text
    assert snapshot(world.state) == before
