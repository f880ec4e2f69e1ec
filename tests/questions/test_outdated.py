"""`outdated` names what `update` would move, and newer tags."""

import time

import pytest

from tests.support.world import FAIL_TEXT, cli, git


def outdated(*arguments, code=0):
    return {entry["name"]: entry for entry in cli("outdated", "--json", *arguments, code=code).json["outdated"]}


def date_commits(monkeypatch, days_ago):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time() - days_ago * 24 * 3600)} +0900")


@pytest.fixture
def upstream(world, monkeypatch):
    upstream = world.upstream()
    date_commits(monkeypatch, 30.5)
    upstream.publish("alpha")
    upstream.publish("beta")
    monkeypatch.delenv("GIT_COMMITTER_DATE")
    cli("add", "trusted/*")
    return upstream


def test_only_changed_content_counts(world, upstream):
    upstream.commit({"README.md": "Elsewhere.\n"})
    assert cli("outdated", "--exit-code").out == "2 up to date.\n"
    latest = upstream.publish("alpha", "Changed.\n")
    (alpha,) = outdated("--exit-code", code=4).values()
    assert (alpha["kind"], alpha["name"], alpha["age_days"], alpha["newer_tags"]) == ("skill", "alpha", 30, [])
    assert (alpha["commit"], alpha["latest"]) == (world.lock["alpha"]["commit"], latest)
    assert outdated("b*", "--exit-code") == {}
    cli("update")
    assert outdated("--exit-code") == {}


def test_nothing_is_audited(world, upstream):
    upstream.publish("alpha", FAIL_TEXT)
    assert list(outdated()) == ["alpha"]


def test_a_rewritten_history_moves_a_pin_whose_content_is_the_same(world, upstream):
    git(upstream.folder, "commit", "--quiet", "--amend", "--message", "Rewritten")
    assert outdated()["alpha"]["content_changed"] is False
    assert "same content" in cli("outdated").out


def test_the_age_is_unknown_once_the_commit_is_gone(world, upstream, monkeypatch):
    git(upstream.folder, "commit", "--quiet", "--amend", "--message", "Rewritten")
    monkeypatch.setenv("XDG_CACHE_HOME", str(world.root / "empty-cache"))
    assert outdated()["alpha"]["age_days"] is None


def test_the_printed_command_quotes_names(world, upstream):
    upstream.publish("Café: Notes")
    cli("add", "trusted/Café: Notes")
    upstream.publish("Café: Notes", "Changed.\n")
    assert "reconcile update 'Café: Notes'" in cli("outdated").out


@pytest.mark.parametrize(
    ("ref", "later", "newer"),
    [
        ("v1.9.0", ["v1.2.0", "v1.10.0", "v2.0.0", "v3.0.0-rc1", "other-v9.0.0", "latest"], ["v2.0.0", "v1.10.0"]),
        ("refs/tags/v1.0", ["v1.1"], ["v1.1"]),
        ("s3-tools/v1.0", ["s3-tools/v1.1", "s4-tools/v2.0", "v5.0"], ["s3-tools/v1.1"]),
        ("v1.2", ["v1.2.1"], ["v1.2.1"]),
        ("v2.0.0-rc1", ["v1.9.0", "v2.0.0-rc2", "v2.0.0", "v2.1.0-rc1"], ["v2.0.0", "v2.0.0-rc2"]),
        ("2025-12-20", ["2025-11-30", "2026-01-05"], ["2026-01-05"]),
        ("v1.0.0+build7", ["v1.0.0+build8", "v1.1.0+build1"], ["v1.1.0+build1"]),
        ("stable", ["v2.0.0"], []),
    ],
)
def test_newer_tags(world, ref, later, newer):
    upstream = world.upstream()
    upstream.publish("alpha")
    git(upstream.folder, "tag", "--annotate", "--message", "Release", ref.removeprefix("refs/tags/"))
    cli("add", "trusted/alpha", "--ref", ref)
    upstream.commit()
    for tag in later:
        git(upstream.folder, "tag", tag)
    assert [entry["newer_tags"] for entry in outdated().values()] == ([newer] if newer else [])


@pytest.mark.parametrize("ref", ["v1", "refs/tags/v1"])
def test_a_moving_tag_is_not_behind_the_releases_that_it_holds(world, ref):
    upstream = world.upstream()
    upstream.publish("alpha")
    git(upstream.folder, "tag", "v1.0.0")
    git(upstream.folder, "tag", "v1")
    cli("add", "trusted/alpha", "--ref", ref)
    upstream.commit()
    git(upstream.folder, "tag", "v1.1.0")
    git(upstream.folder, "tag", "--force", "v1")
    assert outdated() == {}
    git(upstream.folder, "tag", "v2")
    assert "newer tags: v2\n" in cli("outdated").out


def test_a_branch_named_like_a_version_has_no_newer_tags(world):
    upstream = world.upstream()
    upstream.publish("alpha")
    git(upstream.folder, "branch", "v1")
    git(upstream.folder, "tag", "v2")
    cli("add", "trusted/alpha", "--ref", "v1")
    assert outdated() == {}


@pytest.mark.parametrize(("cooldown", "is_cooling"), [("7d", True), ("24h", False)])
def test_a_young_commit_is_still_cooling_down(world, upstream, monkeypatch, cooldown, is_cooling):
    world.policy(cooldown=cooldown)
    date_commits(monkeypatch, 2)
    upstream.publish("alpha", "Changed.\n")
    assert bool(outdated()["alpha"]["cooling_until"]) is is_cooling
    text = cli("outdated").out
    assert ("still cooling down" in text) is is_cooling
    assert ("reconcile update" in text) is not is_cooling


def test_an_unreachable_index_hides_no_other_and_is_not_up_to_date(world, upstream):
    known = world.upstream("known")
    known.publish("gamma")
    cli("add", "known/gamma", code=1)
    known.publish("gamma", "Changed.\n")
    with upstream.down():
        answer = cli("outdated", "--json", "--exit-code", code=3).json
        text = cli("outdated", code=3).out
    assert [entry["name"] for entry in answer["outdated"]] == ["gamma"]
    assert [entry["name"] for entry in answer["unchecked"]] == ["alpha", "beta"]
    assert [error["code"] for error in answer["errors"]] == ["unreachable"]
    assert "1 outdated, 2 could not be checked." in text


def test_a_skill_that_upstream_dropped(world, upstream):
    upstream.commit({"skills/alpha/SKILL.md": None})
    answer = cli("outdated", "--json", code=1).json
    assert (answer["unchecked"][0]["code"], answer["up_to_date"]) == ("not_found", ["beta"])


def test_a_stale_pin_is_not_checked(world, upstream):
    world.declare("skills", "alpha", ref="other")
    world.local("notes")
    text = cli("outdated", code=2).out
    assert "Could not check alpha" in text
    assert "1 up to date, 1 could not be checked, 1 local" in text
