"""Damaged records, and others writing at the same time."""

import fcntl
import json
import os
import shutil
from pathlib import Path

import pytest

from reconciler.hermes.home import Home
from reconciler.host.inventory import store_lock
from tests.faults.scenarios import MINE, first_install, update
from tests.support.children import at_each_step, fork, in_child, wait
from tests.support.world import cli, read_files, skill_md, write_files


@pytest.fixture
def upstream(world):
    upstream = world.upstream()
    upstream.publish("alpha", files={"scripts/run.sh*": "echo one\n"})
    cli("add", "trusted/alpha")
    world.declare("workers", "auditor", role="Reviews")
    world.apply()
    return upstream


def assert_converged(world, upstream):
    assert read_files(world.skills / "alpha") == read_files(upstream.folder / "skills/alpha")
    result = world.plan().json
    assert result["changes"] == result["warnings"] == []


@pytest.mark.parametrize(
    "damage", [{"SKILL.md": "Tampered.\n"}, {"extra.sh": "x"}, {"scripts/run.sh": "echo one\n"}, {"SKILL.md": None}]
)
def test_a_damaged_vault_entry_is_fetched_again_and_never_installed(world, upstream, damage):
    write_files(next((world.home / "reconciler/vault").glob("*/SKILL.md")).parent, damage)
    shutil.rmtree(world.skills / "alpha")
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    world.apply("--offline", code=3)
    assert not (world.skills / "alpha").exists()
    assert world.apply().actions("vault") == {"alpha": "repair"}
    assert_converged(world, upstream)


@pytest.mark.parametrize("content", ["", "{", "[]", '{"version": 1}', "\0" * 64])
@pytest.mark.parametrize(
    "file",
    [
        "inventory.json",
        "inventory.spare.json",
        "applied.json",
        "workers.json",
        "attempt.json",
        "vault/origins.json",
        "generations/000001.json",
    ],
)
def test_a_damaged_record_heals(world, upstream, file, content):
    (world.home / "reconciler" / file).write_text(content)
    assert world.apply().actions() == {}
    assert_converged(world, upstream)
    cli("status")
    cli("remove", "alpha")
    assert world.apply().actions() == {"alpha": "remove"}
    cli("history")


def test_with_every_copy_of_the_inventory_damaged_nothing_is_guessed(world, upstream):
    records = world.home / "reconciler"
    copies = [records / name for name in ("inventory.json", "inventory.spare.json", "generations/000001.json")]
    for file in copies[:2]:
        file.write_text("{")
    assert world.plan().json["changes"] == []
    copies[2].write_text("{")
    assert "move it aside" in cli("--apply", code=3).err
    for file in copies:
        file.unlink()
    assert world.apply().actions() == {"alpha": "adopt"}


def test_damaged_ad_hoc_records_delay_no_revocation(world, upstream):
    (world.home / "reconciler/ad-hoc.json").write_text("")
    cli("remove", "alpha")
    world.policy(revoked=["alpha"])
    result = world.apply(code=3)
    assert result.actions() == result.actions("vault") == {"alpha": "remove"}


def test_an_inventory_cannot_point_a_removal_outside_the_skills(world, upstream):
    write_files(world.home, {"alpha/precious.txt": MINE})
    file = world.home / "reconciler/inventory.json"
    file.write_text(file.read_text().replace('"folder": "alpha"', '"folder": "../alpha"'))
    cli("remove", "alpha")
    world.apply()
    assert (world.home / "alpha/precious.txt").exists()


@pytest.mark.parametrize("pattern", ["objects/pack/*.pack", "objects/pack/*.idx", "HEAD", "config", "refs/declared/*"])
@pytest.mark.parametrize("how", ["emptied", "garbled"])
def test_a_damaged_mirror_is_fetched_again(world, upstream, pattern, how):
    (file,) = Path(os.environ["XDG_CACHE_HOME"]).glob(f"hermes-reconciler/git/*/{pattern}")
    data = file.read_bytes()
    file.unlink()
    file.write_bytes(b"" if how == "emptied" else data[:12] + b"\xff" * (len(data) - 32) + data[-20:])
    shutil.rmtree(world.home)
    world.apply()
    upstream.publish("alpha", "Two.\n")
    cli("update")
    world.apply()
    assert_converged(world, upstream)


def test_a_garbled_cache_costs_only_time(world, upstream):
    for file in Path(os.environ["XDG_CACHE_HOME"]).rglob("*"):
        if file.is_file() and "git" not in file.parts:
            file.write_text('["x"]')
    assert_converged(world, upstream)


@pytest.mark.parametrize("content", [b'{"mine": {"use_c', b"[]", b"\xff"])
def test_corrupt_usage_records_are_rescued_and_the_pins_written_again(world, upstream, content):
    (world.skills / ".usage.json").write_bytes(content)
    assert "is corrupt" in world.apply().json["warnings"][0]
    assert list(world.rescued.values()) == [content]
    assert_converged(world, upstream)


def test_eight_applies_at_once(world):
    first_install(world)
    for number in range(20):
        world.local(f"skill-{number}")
    children = [fork(lambda: 10 + len(world.apply().actions())) for _ in range(8)]
    assert sorted(map(wait, children)) == [10] * 7 + [31]
    assert world.plan().json["changes"] == []
    assert world.rescued == {}


def test_a_run_that_keeps_the_lock_makes_the_next_give_up(world, upstream, monkeypatch):
    monkeypatch.setattr("reconciler.host.inventory._LOCK_SECONDS", 0)
    with store_lock(Home(world.home).store):
        assert world.apply(code=3).json["errors"][0]["code"] == "busy"
        world.plan()


def test_no_update_of_hermes_to_its_usage_records_is_lost(world):
    file = world.skills / ".usage.json"
    write_files(world.skills, {".usage.json": json.dumps({"other": {"use_count": 0}})})

    def count_uses():
        for _ in range(400):
            with open(world.skills / ".usage.json.lock", "a+") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                records = json.loads(file.read_text())
                records["other"]["use_count"] += 1
                file.with_suffix(".new").write_text(json.dumps(records))
                file.with_suffix(".new").replace(file)

    hermes = fork(count_uses)
    for number in range(6):
        world.local(f"skill-{number}")
        world.apply()
    assert wait(hermes) == 0
    assert json.loads(file.read_text())["other"] == {"use_count": 400}
    assert world.plan().json["changes"] == []


def test_an_edit_made_between_the_plan_and_the_swap_is_rescued(world):
    update(world)

    def apply():
        at_each_step(
            [world.home],
            lambda event, _: event == "reconciler.exchange" and write_files(world.skills, {"alpha/late.txt": MINE}),
        )
        assert world.apply().json["changes"][0]["rescue"] is False

    assert in_child(apply) == 0
    assert MINE in world.rescued.values()


def test_a_folder_that_appears_between_the_plan_and_the_swap_is_left(world):
    first_install(world)
    theirs = {"SKILL.md": skill_md("alpha", "Mine.\n").encode()}

    def apply():
        at_each_step(
            [world.home], lambda _, path: "staging/new" in path and write_files(world.skills / "alpha", theirs)
        )
        assert world.apply(code=3).actions() == {}

    assert in_child(apply) == 0
    assert world.apply(code=1).held == {"alpha": "conflict"}
    assert read_files(world.skills / "alpha") == theirs
