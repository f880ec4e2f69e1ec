"""`why` explains a skill's trust, its hosts and its commits."""

import pytest

from tests.support.world import FAIL_TEXT, TIERS, cli, git, write_files


def why(*arguments):
    return cli("why", "--json", *arguments).json


def commit_as(world, author):
    git(world.state, "init", "--quiet")
    git(world.state, "add", "--all")
    git(world.state, "commit", "--quiet", "--message", f"By {author}", "--author", f"{author} <a@example.com>")
    return git(world.state, "rev-parse", "HEAD")


def authors(name):
    """Each part's author, or its status when it has none."""
    commits = why(name)["commits"]
    return {part: (each["author"] or each["status"]).partition(" <")[0] for part, each in commits.items()}


@pytest.fixture
def upstream(world):
    upstream = world.upstream()
    upstream.publish("alpha")
    upstream.publish("beta")
    cli("add", "trusted/alpha")
    return upstream


def test_the_tier_the_longest_source_that_matched_and_the_workers(world, upstream):
    world.write("tiers", {"trusted": {**TIERS["trusted"], "sources": ["git.example", "git.example/trusted", "x.org"]}})
    world.declare("workers", "auditor", role="Audits", skills=["alpha"])
    with upstream.down():
        alpha = why("trusted/alpha")
    assert (alpha["tier_source"], alpha["workers"]) == ("git.example/trusted", ["auditor"])
    assert "not needed: tier trusted admits a PASS without one" in cli("why", "alpha").out


def test_an_approval_is_valid_and_then_stale(world):
    upstream = world.upstream("known")
    upstream.publish("Release Notes")
    cli("add", "known/Release Notes", code=1)
    assert "reconcile approve 'Release Notes' --reason" in cli("why", "Release Notes").out
    cli("approve", "Release Notes", "--reason", "read it")
    assert "valid: read it" in cli("why", "Release Notes").out
    upstream.publish("Release Notes", "Changed.\n")
    cli("update", code=1)
    assert why("Release Notes")["approval_note"].startswith("stale: tier known requires one")


def test_each_part_has_its_own_commit(world, upstream):
    declared = commit_as(world, "Ann")
    upstream.publish("alpha", "Changed.\n")
    cli("update")
    commit_as(world, "Bob")
    cli("approve", "alpha", "--reason", "read it")
    commit_as(world, "Cat")
    cli("add", "trusted/beta")
    cli("approve", "beta", "--reason", "read it")
    commit_as(world, "Dan")
    assert authors("alpha") == {"declaration": "Ann", "pin": "Bob", "approval": "Cat"}
    text = cli("why", "alpha").out
    assert f"{declared[:7]} By Ann" in text
    assert "committed by Test <test@example.com>" in text


def test_the_time_is_the_commits(world, upstream, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-03-01T12:00:00+02:00")
    commit_as(world, "Ann")
    assert why("alpha")["commits"]["pin"]["time"] == "2024-03-01T10:00:00Z"


def test_a_deleted_key_is_an_edit_and_a_new_layout_is_none(world, upstream):
    world.declare("skills", "alpha", category="tools")
    commit_as(world, "Ann")
    world.declare("skills", "alpha", category=None)
    assert authors("alpha") == {"declaration": "uncommitted", "pin": "Ann"}
    commit_as(world, "Bob")
    write_files(world.state, {"skills.yaml": "version: 1\nskills: {'alpha': {index: trusted}}  # tidy\n"})
    commit_as(world, "Cat")
    assert authors("alpha")["declaration"] == "Bob"


def test_a_merge_credits_the_branchs_author(world, upstream):
    commit_as(world, "Ann")
    git(world.state, "switch", "--quiet", "--create", "topic")
    world.declare("skills", "alpha", category="tools")
    commit_as(world, "Bob")
    git(world.state, "switch", "--quiet", "main")
    file = world.state / "skills.yaml"
    file.write_text(file.read_text() + "name: ours\n")
    commit_as(world, "Cat")
    git(world.state, "merge", "--quiet", "--no-edit", "topic")
    assert authors("alpha")["declaration"] == "Bob"


def test_no_repository_and_no_commit_are_said(world, upstream):
    assert "not in a Git repository" in cli("why", "alpha").out
    git(world.root, "init", "--quiet")
    assert "not committed" in cli("why", "alpha").out


def test_a_repository_that_git_cannot_read_is_exit_3(world, upstream):
    write_files(world.state, {".git": "gitdir: gone\n"})
    answer = cli("why", "alpha", "--json", code=3).json
    assert (answer["tier"], answer["commits"]["pin"]["status"]) == ("trusted", "unknown")
    assert len(answer["errors"]) == 1


def test_a_shallow_clone_does_not_credit_its_oldest_commit(world, upstream):
    commit_as(world, "Ann")
    cli("add", "trusted/beta")
    commit_as(world, "Bob")
    git(world.root, "clone", "--quiet", "--depth=1", f"file://{world.state}", "clone")
    assert why("alpha", "--state", "clone")["commits"]["declaration"]["status"] == "shallow"
    assert why("alpha")["commits"]["declaration"]["status"] == "committed"


def test_a_local_skills_files(world):
    world.local("notes")
    commit_as(world, "Ann")
    write_files(world.state, {"skills/notes/more.md": "More.\n"})
    assert authors("notes") == {"declaration": "Ann", "files": "uncommitted"}
    commit_as(world, "Bob")
    assert authors("notes") == {"declaration": "Ann", "files": "Bob"}


def test_a_revoked_name(world, upstream):
    cli("revoke", "alpha", "--reason", "uploads keys")
    commit_as(world, "Ann")
    cli("revoke", "other", "--reason", "spam")
    commit_as(world, "Bob")
    assert authors("Alpha") == {"revocation": "Ann"}
    text = cli("why", "alpha", "--host", "build-1").out
    assert "policy.revoked lists alpha: alpha was declared: uploads keys" in text
    assert "build-1 does not get it: it is revoked." in text


def test_a_revoked_version(world, upstream):
    cli("revoke", "alpha", "--this-version", "--reason", "a bad release")
    assert why("alpha")["revocation"] == {"entry": world.lock["alpha"]["digest"], "reason": "a bad release"}


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({}, "gets it, on hermes: it is declared for every host"),
        ({"groups": ["cloud"]}, "gets it, on hermes: the host is in cloud (build-*)"),
        ({"groups": ["laptops"]}, "does not get it: the host is in none of its groups: laptops (mac-*)"),
        ({"targets": ["codex"]}, "does not get it: its targets are only for other groups: laptops (mac-*)"),
        ({"ref": "other"}, "does not get it: the lock is stale"),
    ],
)
def test_a_host(world, upstream, fields, answer):
    world.write("groups", {"cloud": ["build-*"], "laptops": ["mac-*"]})
    world.declare("targets", "codex", groups=["laptops"])
    world.declare("skills", "alpha", **fields)
    assert f"build-1 {answer}" in cli("why", "alpha", "--host", "build-1").out


@pytest.mark.parametrize(
    ("body", "reason"), [("Hello.\n", "its pin awaits approval"), (FAIL_TEXT, "its pin is a FAIL")]
)
def test_no_host_gets_what_is_held(world, body, reason):
    world.upstream("known").publish("alpha", body)
    world.declare("skills", "alpha", index="known")
    cli("lock", code=1)
    host = why("alpha", "--host", "build-1")["host"]
    assert (host["gets"], host["reason"]) == (False, reason)


def test_an_unknown_name(world, upstream):
    assert "Did you mean 'alpha'?" in cli("why", "alpah", code=2).err
