"""What a release stored opens whole in every later one. The folders beside this file are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from reconciler.desired.load import load_lock
from reconciler.desired.lockfile import render_lock
from reconciler.hermes.home import Home
from reconciler.host.heads import read_heads
from tests.support.capabilities import jobs_of, resources
from tests.support.world import cli, read_files, skill_md

RELEASES = sorted(Path(__file__).parent.glob("format-*"))
SIGNED_COMMIT = "0fc7f7a3f109ebd105cfbd82a18efdf027cef18d"
RECORDS = ["inventory.json", "applied.json", "workers.json", "ad-hoc.json", "attempt.json", "vault/origins.json"]


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, world, private_home):
    """A state with its lock, and a home with generations, an ad hoc skill and a rescued edit.

    Format 2 is that home again, after two more applies that gave `delta` to a profile and to Claude Code.
    """
    shutil.copytree(request.param, world.root, dirs_exist_ok=True)
    if (world.root / "claude").exists():
        shutil.move(world.root / "claude", private_home / ".claude")


def only(name):
    return pytest.mark.parametrize("stored", [Path(__file__).with_name(name)], ids=[name], indirect=True)


def test_the_home_and_the_lock_still_agree(world, stored):
    assert world.plan("--offline", "--exit-code").json["warnings"] == []
    before = read_files(world.skills)
    assert world.apply("--offline").json["changes"] == []
    assert read_files(world.skills) == before


def test_every_record_is_there(world, stored):
    status = cli("status", "--json").json
    assert [(s["folder"], s["trust"]) for s in status["skills"] if "target" not in s] == [
        ("cloud/alpha", "trusted"),
        ("beta", "local"),
        ("gamma", "known"),
    ]
    assert (status["host"], status["state"], status["ref"], status["workers"][:1]) == (
        "web-1",
        "sample",
        "main",
        ["auditor"],
    )
    assert [entry["name"] for entry in (*status["ad_hoc"], *status["rescued"][:1])] == ["extra", "beta"]
    assert read_heads(Home(world.home).store, "https://git.example/team/fleet", "main").commits[0] == SIGNED_COMMIT
    assert "Extra." in cli("inject", "--name", "extra", "--json").out


def test_an_earlier_generation_comes_back_from_the_vault(world, stored):
    assert cli("rollback", "1", "--json").actions()["alpha"] == "update"
    assert (world.skills / "cloud/alpha/SKILL.md").read_text().endswith("One.\n")
    assert (world.skills / "cloud/alpha/scripts/run.sh").stat().st_mode & 0o100
    assert (world.skills / "beta/SKILL.md").read_text() == skill_md("beta")


@only("format-1")
def test_format_1_keeps_its_digest_and_its_lock(world, stored):
    assert (
        cli("status", "--json").json["digest"]
        == "sha256:1d3a23d81e7ad8d817955ba468cb8035a9aa316e156d14bd5bfd1adec246682c"
    )
    before = (world.state / "reconcile.lock").read_bytes()
    cli("lock")
    assert (world.state / "reconcile.lock").read_bytes() == before


@only("format-1")
def test_an_apply_that_was_killed_under_format_1_is_finished(world, stored):
    file = world.home / "reconciler/inventory.json"
    inventory = json.loads(file.read_text())
    intended = {"skills": {"gamma": inventory["skills"].pop("gamma")}, "config": inventory["config"]}
    file.write_text(json.dumps(inventory | {"config": {}, "intent": intended | {"inodes": {}, "workers": {}}}))
    assert world.apply("--offline").json["changes"] == []


@only("format-2")
def test_format_2_has_its_other_targets(world, stored, private_home):
    status = cli("status", "--json").json
    assert [(s["target"], s["state"]) for s in status["skills"] if s["name"] == "delta"] == [
        ("claude-code", "ok"),
        ("research", "ok"),
    ]
    assert (status["workers"], status["rescued"][1]["target"]) == (["auditor", "scout"], "claude-code")
    cli("rollback")
    assert (private_home / ".claude/skills/delta/SKILL.md").read_text() == skill_md("delta", "One.\n")


@pytest.mark.parametrize("record", RECORDS)
def test_a_newer_record_is_refused_by_name_and_left(world, stored, record):
    file = world.home / "reconciler" / record
    file.write_text(json.dumps({**json.loads(file.read_text()), "version": 99}))
    before = read_files(world.home)
    error = cli("--apply", "--offline", code=2).err
    assert f"{record}: it has format version 99" in error
    assert read_files(world.home) == before


def test_a_newer_lock_is_refused_by_name(world, stored):
    lock = world.state / "reconcile.lock"
    lock.write_text(lock.read_text().replace("version: 1", "version: 99"))
    assert "reconcile.lock:2:1: it has format version 99" in cli("lock", code=2).err


def test_a_home_with_every_kind_opens_whole_and_rolls_back(world):
    """Format 2 again, with a plugin, servers, an adopted cron job, a persona and settings, in two generations."""
    shutil.copytree(Path(__file__).with_name("every-kind"), world.root, dirs_exist_ok=True)
    lock = (world.state / "reconcile.lock").read_bytes()
    assert {(kind, name): each["managed"] for (_, kind, name), each in resources().items()} == {
        ("cron_job", "standup"): True,
        ("mcp_server", "docs"): True,
        ("mcp_server", "files"): True,
        ("persona", "ops"): True,
        ("plugin", "tracker"): True,
        ("setting", "approvals.mode"): True,
    }
    # The proxy's entry says where we are installed, and that has changed.
    changes = world.apply("--offline").json["changes"]
    assert [(change["name"], change["action"]) for change in changes] == [("files", "update")]
    cli("lock")
    assert (world.state / "reconcile.lock").read_bytes() == lock
    cli("rollback", "1", "--offline")
    assert (world.home / "SOUL.md").read_text() == "Be brief.\n"
    assert [(job["id"], job["prompt"]) for job in jobs_of(world.home).values()] == [("5f0c2a9e41d7", "Sum up.")]


def test_a_host_of_a_ring_remembers_what_it_follows_and_what_its_base_revokes(world):
    """It follows signed tags in the group `canary`, which has a version of its own. No remote of its exists here."""
    shutil.copytree(Path(__file__).with_name("ring"), world.root, dirs_exist_ok=True)
    lock = (world.state / "reconcile.lock").read_bytes()
    assert render_lock(load_lock(lock, "lock")) == lock
    shutil.rmtree(world.state)
    following = cli("status", "--json", code=1).json["following"]
    assert list(following.values()) == [
        "https://git.example/team/fleet",
        "v*",
        ".",
        "/etc/reconciler/allowed_signers",
        None,
        ["canary"],
    ]
    assert read_heads(Home(world.home).store, following["url"], "v*").tag == "v2"
    shutil.rmtree(world.skills / "alpha")
    (world.root / "signers").touch()
    result = world.apply("--offline", "--allowed-signers", "signers", code=1)
    assert (result.actions(), result.held) == ({"alpha": "repair"}, {"leaky": "blocked"})
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha", "Two.\n")
