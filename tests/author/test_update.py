"""`update` with patterns, as a dry run, and under `policy.cooldown`."""

import time

import pytest

from tests.support.world import cli, git, snapshot

DAY = 24 * 3600


@pytest.fixture
def upstream(world, monkeypatch):
    """`days_ago` dates the commits that follow."""
    upstream = world.upstream()
    upstream.days_ago = lambda days: monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) - days * DAY} +0000")
    upstream.days_ago(30)
    for name in ("gke-one", "gke-two", "other"):
        upstream.publish(name)
    cli("add", "trusted/*")
    return upstream


def actions(result):
    return {skill["name"]: skill["action"] for skill in result.json["skills"]}


def test_patterns(world, upstream):
    world.local("gke-local")
    for name in ("gke-one", "other"):
        upstream.publish(name, "Two.\n")
    assert actions(cli("update", "gke-*", "--json")) == {"gke-one": "updated", "gke-two": "unchanged"}
    assert "no declared skill matches 'aws-*'" in cli("remove", "gke-*", "aws-*", code=2).text
    cli("remove", "trusted/gke-*")
    assert sorted(world.section("skills")) == ["gke-local", "other"]


def test_a_dry_run_says_what_the_real_one_does(world, upstream):
    upstream.publish("other", "Two.\n")
    before = snapshot(world.state)
    assert "A dry run: it would write" in cli("update", "--dry-run").out
    dry = cli("update", "--dry-run", "--json").json
    assert snapshot(world.state) == before
    assert cli("update", "--json").json == dry | {"dry_run": False}


def test_the_cooldown_takes_the_newest_commit_that_is_old_enough(world, upstream):
    world.policy(cooldown="7d")
    upstream.days_ago(10)
    aged = upstream.publish("other", "Two.\n")
    upstream.days_ago(2)
    young = upstream.publish("other", "Three.\n")
    (warning,) = cli("update", "--json").json["warnings"]
    assert (world.lock["other"]["commit"], warning.startswith("other: a change younger than 7d waits")) == (aged, True)
    cli("update", "--ignore-cooldown")
    assert world.lock["other"]["commit"] == young
    assert cli("update", "--json").json["files"] == []  # and it never goes back


def test_an_old_branch_that_was_merged_today_is_young(world, upstream):
    world.policy(cooldown="36h")
    git(upstream.folder, "switch", "--quiet", "--create", "topic")
    upstream.days_ago(20)
    upstream.publish("other", "Two.\n")
    git(upstream.folder, "switch", "--quiet", "main")
    upstream.days_ago(0)
    git(upstream.folder, "merge", "--quiet", "--no-ff", "--no-edit", "topic")
    assert actions(cli("update", "other", "--json")) == {"other": "unchanged"}


def test_a_pin_that_came_in_by_a_young_merge_does_not_go_back(world, upstream):
    git(upstream.folder, "switch", "--quiet", "--create", "topic")
    upstream.days_ago(20)
    fix = upstream.publish("other", "Fixed.\n")
    cli("update")
    git(upstream.folder, "switch", "--quiet", "main")
    upstream.days_ago(10)
    upstream.commit()
    upstream.days_ago(0)
    git(upstream.folder, "merge", "--quiet", "--no-ff", "--no-edit", "topic")
    world.policy(cooldown="7d")
    cli("update")
    assert world.lock["other"]["commit"] == fix


def test_a_forged_date_passes_it(world, upstream):
    world.policy(cooldown="7d")
    upstream.days_ago(8)
    upstream.publish("other", "Pushed just now.\n")
    assert actions(cli("update", "other", "--json")) == {"other": "updated"}
