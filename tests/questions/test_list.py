"""`list` answers from the state and its lock."""

import pytest

from tests.support.world import WARN_TEXT, cli, snapshot


def listed(*arguments):
    return {skill["name"]: skill for skill in cli("list", "--json", *arguments).json["skills"]}


def test_it_lists_each_skill_while_its_upstream_is_down(world):
    upstream = world.upstream()
    commit = upstream.publish("alpha")
    world.write("groups", {"cloud": ["build-*"]})
    cli("add", "trusted/alpha", "--ref", "main", "--group", "cloud")
    world.local("notes")
    with upstream.down():
        rows = [line.split() for line in cli("list").out.splitlines()]
        alpha = listed()["alpha"]
    assert rows[1] == ["alpha", "trusted", "main", commit[:7], "PASS", "trusted", "not", "needed", "cloud", "hermes"]
    assert rows[2] == ["notes", "./skills/notes", "-", "-", "-", "local", "not", "needed", "all", "hermes"]
    assert (alpha["source"], alpha["commit"], alpha["groups"]) == (upstream.url, commit, ["cloud"])


def test_an_approval_is_missing_then_valid_then_stale(world):
    upstream = world.upstream()
    upstream.publish("alpha", WARN_TEXT)
    cli("add", "trusted/alpha", code=1)
    assert listed()["alpha"]["approval"] == "missing"
    cli("approve", "alpha", "--reason", "read it")
    assert listed()["alpha"]["approval"] == "valid"
    upstream.publish("alpha", WARN_TEXT + "More.\n")
    cli("update", code=1)
    assert listed()["alpha"]["approval"] == "stale"


def test_a_stale_lock_is_listed_and_said(world):
    world.upstream().publish("alpha")
    cli("add", "trusted/alpha")
    world.declare("skills", "alpha", ref="other")
    world.declare("skills", "beta", index="trusted")
    skills = listed()
    assert skills["alpha"]["stale"] == "its ref is not the pinned one"
    assert (skills["beta"]["commit"], skills["beta"]["approval"]) == (None, "unknown")
    assert "stale for 'beta': it is not pinned. Run `reconcile lock`" in cli("list").out


@pytest.mark.parametrize(
    ("patterns", "names"),
    [
        (["a*"], ["a [1]", "alpha"]),
        (["a [1]"], ["a [1]"]),
        (["trusted/*"], ["alpha"]),
        (["ci/cd: Café", "skill/alpha"], ["alpha", "ci/cd: Café"]),
    ],
)
def test_patterns(world, patterns, names):
    world.upstream().publish("alpha")
    cli("add", "trusted/alpha")
    world.local("a [1]")
    world.local("ci/cd: Café")
    assert list(listed(*patterns)) == names


def test_a_pattern_that_matches_nothing_is_an_error(world):
    world.local("alpha")
    assert "Did you mean 'alpha'?" in cli("list", "alpah", code=2).err


def test_a_host_narrows_the_skills_and_their_targets(world):
    world.write("groups", {"cloud": ["build-*"], "laptops": ["mac-*"]})
    world.declare("targets", "claude-code", groups=["laptops"])
    for name in ("both", "cloudy", "editor"):
        world.local(name)
    world.declare("skills", "both", targets=["hermes", "claude-code"])
    world.declare("skills", "cloudy", groups=["cloud"])
    world.declare("skills", "editor", targets=["claude-code"])
    targets = {name: skill["targets"] for name, skill in listed("--host", "build-1").items()}
    assert targets == {"both": ["hermes"], "cloudy": ["hermes"]}
    assert list(listed("--host", "mac-1")) == ["both", "editor"]


def test_a_revoked_version_of_a_local_skill_is_marked(world):
    world.local("alpha")
    cli("revoke", "alpha", "--this-version", "--reason", "leaks")
    assert listed()["alpha"]["revoked"]


def test_a_state_url_is_refused_with_a_remedy(world):
    assert "Clone the state" in cli("list", "--state", "https://git.example/state", code=2).err


@pytest.mark.parametrize("question", [["list"], ["show", "alpha"], ["show", "beta"], ["why", "alpha"], ["outdated"]])
def test_no_question_writes_to_the_state_or_the_home(world, question):
    upstream = world.upstream()
    upstream.publish("alpha")
    upstream.publish("beta")
    cli("add", "trusted/alpha")
    world.apply()
    upstream.publish("alpha", "Changed.\n")
    before = snapshot(world.root)
    cli(*question)
    assert snapshot(world.root) == before
