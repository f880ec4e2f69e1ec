"""A pull request that only takes away is not delayed by what it does not touch."""

import shutil
from pathlib import Path

import pytest

from tests.support.world import cli


@pytest.fixture
def outage(pr, world):
    """`notes` is merged though it awaits approval, so it is not taken on trust. Then its upstream goes down."""
    other = world.upstream("other")
    other.publish("notes")
    cli("add", "other/notes", code=1)
    pr.merge()
    shutil.rmtree(Path.home() / ".cache")
    with other.down():
        yield


@pytest.mark.usefixtures("outage")
@pytest.mark.parametrize(
    "command",
    [
        ["revoke", "deploy", "--reason", "x"],
        ["revoke", "deploy", "--reason", "x", "--this-version"],
        ["remove", "deploy"],
    ],
)
def test_it_passes_while_another_upstream_is_down(pr, command):
    cli(*command)
    assert any("not checked" in warning for warning in pr.check().json["warnings"])


@pytest.mark.usefixtures("outage")
@pytest.mark.parametrize("more", ["a skill", "trust", "a lifted entry"])
def test_it_does_not_pass_with_anything_more(pr, world, more):
    world.policy(revoked=["old"])
    pr.merge()
    cli("revoke", "deploy", "--reason", "x")
    if more == "a skill":
        world.local("new")
    elif more == "trust":
        world.declare("tiers", "known", approval="auto")
    else:
        world.policy(revoked=["deploy"])
    pr.check(code=3)


@pytest.mark.usefixtures("outage")
def test_nor_can_it_hide_a_moved_pin_of_the_upstream_that_is_down(pr):
    cli("revoke", "deploy", "--reason", "x")
    pr.edit_pin("notes", commit="1" * 40, digest="sha256:" + "2" * 64)
    pr.check(code=3)


def test_a_policy_file_cut_to_zero_bytes_fails(pr, world):
    world.policy(revoked=["old"])
    pr.merge()
    (world.state / "policy.yaml").write_bytes(b"")
    assert "has lost the revocation of old" in pr.check(code=2).text


def test_it_passes_while_another_skill_is_held(pr, world):
    world.local("notes")
    cli("revoke", "deploy", "--reason", "x", "--this-version")
    pr.merge()
    cli("revoke", "notes", "--reason", "x")
    assert "hosts hold 'deploy'" in pr.check().json["warnings"][0]
