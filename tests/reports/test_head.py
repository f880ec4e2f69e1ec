"""Real hosts, beside the head of their state."""

import pytest
import yaml

from tests.reports.sample import hosts_in, put, resource
from tests.support.world import Upstream, cli, git, skill_md


def state_files(name="acme", folder="desired-state", body="One.\n", **sections):
    named = {"name": name} if name else {}
    state = {"version": 1, **named, "skills": {"alpha": {"local": "alpha"}}, **sections}
    return {f"{folder}/skills.yaml": yaml.safe_dump(state), f"{folder}/alpha/SKILL.md": skill_md("alpha", body)}


@pytest.fixture
def remote(world):
    remote = Upstream(world.root / "remote", "https://git.example/acme/state")
    remote.commit(state_files())
    return remote


@pytest.fixture
def apply(world, remote, folder):
    def apply(host, *arguments, state=remote.url, code=0):
        options = ("--home", world.root / host, "--host", host, "--report", folder.place)
        cli("--apply", "--state", state, *options, *arguments, code=code)

    return apply


def behind(folder, *arguments):
    return {label: host["behind"] for label, host in hosts_in(folder, *arguments).items()}


def test_who_is_behind(remote, folder, apply):
    git(remote.folder, "branch", "canary")
    apply("by-name", "--ref", "main")
    apply("by-default")
    apply("canary", "--ref", "canary")
    head = remote.commit(state_files(body="Two.\n"))
    apply("current", "--ref", "refs/heads/main")

    expected = {"by-default": True, "by-name": True, "canary": None, "current": False}
    assert behind(folder, "--state", remote.url, "--ref", "main") == expected
    assert behind(folder, "--state", remote.url) == expected
    assert behind(folder, "--state", remote.folder / "desired-state") == expected
    assert behind(folder) == dict.fromkeys(expected)
    assert list(behind(folder, "--state", remote.url, "--behind")) == ["by-default", "by-name"]
    assert behind(folder, "--state", remote.url, "--ref", "canary")["current"] is None
    assert hosts_in(folder)["current"]["revision"] == head
    assert "4 hosts: 2 behind." in cli("fleet", folder.place, "--state", remote.url, "--exit-code", code=4).out


def test_a_host_is_not_behind_a_stale_copy_or_another_branch(world, remote, folder, apply):
    git(world.root, "clone", "--quiet", remote.url, "clone")
    apply("old", "--ref", "main")
    remote.commit(state_files(body="Two.\n"))
    apply("ahead", "--ref", "main")
    assert behind(folder, "--state", "clone") == {"ahead": None, "old": False}
    git(world.root / "clone", "switch", "--quiet", "--create", "topic")
    git(world.root / "clone", "commit", "--quiet", "--allow-empty", "--message", "Try")
    assert behind(folder, "--state", "clone") == {"ahead": None, "old": None}


def test_a_pattern_of_tags(remote, folder, apply):
    git(remote.folder, "tag", "v1")
    apply("web", "--ref", "v*")
    remote.commit(state_files(body="Two.\n"))
    assert behind(folder, "--state", remote.url, "--ref", "v*") == {"web": False}
    git(remote.folder, "tag", "v2")
    assert behind(folder, "--state", remote.url, "--ref", "v*") == {"web": True}


@pytest.mark.parametrize("names", [("red", "blue"), (None, None)])
def test_hosts_of_another_state_are_left_out_and_counted(world, remote, folder, apply, names):
    remote.commit(state_files(names[0], "red") | state_files(names[1], "blue"))
    other = Upstream(world.root / "other", "https://git.example/other/state")
    other.commit(state_files(names[1], "red"))
    apply("red", "--path", "red")
    apply("blue", "--path", "blue")
    apply("elsewhere", state=other.url)
    put(folder, "never-applied")
    found = cli("fleet", folder.place, "--state", remote.url, "--path", "red", "--json").json
    assert {host["host"]: host["behind"] for host in found["hosts"]} == {"never-applied": None, "red": False}
    assert found["of_other_states"] == 2


def test_what_the_head_revokes_is_marked_on_a_host_that_has_not_heard(remote, folder):
    digest = "sha256:" + "a" * 64
    remote.commit(state_files(policy={"revoked": ["Leaky_Skill", digest, "worker-x"]}))
    has = [resource("leaky-skill"), resource("renamed", managed=False, digest=digest), resource("x", "worker")]
    put(folder, "laptop", age=86400, resources=tuple(has))
    put(folder, "deleted-it", resources=(resource("leaky-skill", drift="missing"),))
    hosts = hosts_in(folder, "--state", remote.url, "--exit-code", code=1)
    assert [each["revoked"] for each in hosts["laptop"]["resources"]] == [True, True, False]
    assert [each["name"] for each in hosts["laptop"]["revoked"]] == ["leaky-skill", "renamed"]
    assert (hosts["laptop"]["flags"], hosts["deleted-it"]["flags"]) == (["revoked", "silent"], [])


def test_what_a_group_or_a_bases_tip_revokes_is_marked_for_those_it_reaches(world, remote, folder):
    def revoking(name, *groups):
        revoked = {"policy": {"revoked": [name]}}
        return {"overrides": dict.fromkeys(groups, revoked)} if groups else revoked

    base, groups = Upstream(world.root / "base", "https://git.example/security/base"), {"lab": ["lab-*"]}
    base.commit({"skills.yaml": yaml.safe_dump({"version": 1, "skills": {}})})
    remote.commit(state_files(extends=[{"url": base.url}], groups=groups, **revoking("ours", "lab")))
    cli("lock", "--state", remote.folder)
    remote.commit()
    base.commit({"policy.yaml": yaml.safe_dump(revoking("for-all") | revoking("theirs", "lab"))})
    has = tuple(map(resource, ("for-all", "ours", "theirs")))
    put(folder, "lab-1", resources=has)
    put(folder, "laptop", resources=has, groups=("lab",))
    put(folder, "web", resources=has)
    hosts = hosts_in(folder, "--state", remote.url)
    revoked = {label: [each["name"] for each in host["revoked"]] for label, host in hosts.items()}
    assert revoked["lab-1"] == revoked["laptop"] == ["for-all", "ours", "theirs"]
    assert revoked["web"] == ["for-all"]
    with base.down():
        assert base.url in cli("fleet", folder.place, "--state", remote.url, code=3).err


def test_without_the_head_the_hosts_are_still_listed(remote, folder, apply):
    apply("web")
    remote.commit({"desired-state/skills.yaml": "skills: ["})
    result = cli("fleet", folder.place, "--state", remote.url, code=3)
    assert "The head could not be read" in result.out
    assert "skills.yaml" in result.err
    with remote.down():
        found = cli("fleet", folder.place, "--state", remote.url, "--json", code=3).json
    assert (found["head"], found["hosts"][0]["behind"], found["errors"][0]["code"]) == (None, None, "unreachable")
    assert "no desired state" in cli("fleet", folder.place, "--behind", code=2).err
