"""`check --base` fetches and audits what changed, and says what it took on trust."""

import shutil

import pytest

from reconciler.storage.cache import cache_root
from tests.support.world import WARN_TEXT, cli

SETTING = {"hermes": {"config": [{"key": "region", "description": "Which"}]}}


@pytest.fixture
def other(pr, world):
    """A second upstream, whose `notes` is a WARN that is approved and merged."""
    other = world.upstream("other")
    world.declare("tiers", "other", sources=[other.url], approval="auto", sandbox=False)
    other.publish("notes", WARN_TEXT, metadata=SETTING)
    cli("add", "other/notes", code=1)
    cli("approve", "notes", "--reason", "read it")
    pr.merge()
    shutil.rmtree(cache_root())
    return other


def test_an_upstream_that_the_change_does_not_touch_is_not_asked(pr, other):
    pr.upstream.publish("deploy", "Two.\n")
    cli("update", "deploy")
    with other.down():
        report = pr.check().json
        assert (report["on_trust"], report["warnings"]) == (["notes"], [])
        assert [(skill["name"], skill["verdict"]) for skill in report["skills"]] == [
            ("deploy", "PASS"),
            ("notes", "WARN"),
        ]
        assert "Checked 1 of 2 skills" in pr.check("markdown").out
        assert "Taken on trust from the base, and neither fetched nor audited: 1 pin." in pr.check("text").out
        for more in (["--all"], ["--format", "sarif"], ["--diff-of", "notes"]):
            cli("check", "--base", "main", *more, code=3)


@pytest.mark.parametrize("change", ["its approval is gone", "its entry", "its pin", "the model's review is on"])
def test_whatever_bears_on_a_skill_ends_the_trust(pr, world, other, change):
    if change == "its approval is gone":
        world.write("approvals", {})
    elif change == "its entry":
        world.declare("skills", "notes", category="team")
    elif change == "its pin":
        pr.edit_pin("notes", verdict="PASS")
    else:
        world.policy(llm_review=True)
    with other.down():
        assert "notes" not in pr.check(code=3).json["on_trust"]


def test_a_new_config_value_is_compared_with_the_others(pr, world, other):
    world.declare("skills", "notes", config={"region": "eu"})
    pr.merge()
    world.local("second", metadata=SETTING)
    world.declare("skills", "second", config={"region": "us"})
    assert "region" in pr.check(code=2).json["errors"][0]["message"]


def test_a_new_file_that_takes_the_name_of_a_trusted_skill_is_found(pr, world, other):
    world.local("second", files={"notes.md": "Notes.\n"})
    with other.down():
        assert list(pr.check(code=1).held.values()) == ["conflict"]
