"""Ad hoc skills go by name, or when they are unused."""

import json
import os
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from reconciler.host.ledger import LedgerEntry, append_to_ledger
from reconciler.storage.store import Store
from tests.dispatch.steps import inject, vet
from tests.support.world import cli, skill_md, snapshot

DAY = 24 * 60 * 60


def confirmed(name):
    vet(name, code=1)
    return vet(name, "--confirm")


@pytest.fixture
def known(world):
    upstream = world.upstream("known")
    upstream.publish("tool", files={"go.sh": "echo hello\n"})
    world.apply()
    return upstream


def test_removal_needs_no_upstream_and_no_state(world, known):
    vaulted = Path(confirmed("tool")["vault_path"])
    copy = Path(inject("tool")["skill_dir"])
    known.publish("tool", "Second.\n")
    vet("tool", code=1)
    assert "reconcile vet --remove tool" in cli("remove", "tool", code=2).err
    shutil.rmtree(world.state)
    shutil.rmtree(known.folder)
    assert "reconcile vet --remove tool" in cli("remove", "tool", code=2).err
    removed = cli("vet", "--json", "--remove", "known/tool").json["removed"]
    assert sorted(entry["awaiting"] for entry in removed) == [False, True]
    assert not copy.exists()
    inject("tool", code=2)
    assert len(cli("ledger", "--json", "--action", "remove").json["entries"]) == 2
    cli("gc")
    assert not vaulted.exists()


def test_a_wrong_name_removes_nothing_and_a_removed_entry_cannot_be_confirmed(world, known):
    world.local("own")
    world.apply()
    vet("tool", code=1)
    before = snapshot(world.home)
    error = cli("vet", "--remove", "tool", "--remove", "tol", "--remove", "own", code=2).err
    assert "Did you mean 'tool'?" in error
    assert "'own' is installed" in error
    assert "does not go with --dry-run" in cli("vet", "--remove", "tool", "--dry-run", code=2).err
    assert snapshot(world.home) == before
    cli("vet", "--remove", "tool")
    assert vet("tool", "--confirm", code=1)["status"] == "awaiting_confirmation"


def test_a_skill_with_the_same_directory_name_keeps_its_injected_copy(known):
    known.commit({"other/SKILL.md": skill_md("Tool"), "other/go.sh": "echo other\n"})
    confirmed("tool")
    confirmed("Tool")
    copies = [Path(inject(name)["skill_dir"]) for name in ("tool", "Tool")]
    cli("vet", "--remove", "tool")
    assert [copy.exists() for copy in copies] == [False, True]


@pytest.fixture
def old_home(world):
    """A home with the ad hoc skill `extra`, vaulted long ago, and no ledger."""
    shutil.copytree(Path(__file__).parents[1] / "stored/format-1", world.root, dirs_exist_ok=True)
    for tree in (world.home / "reconciler/vault").iterdir():
        os.utime(tree, (1, 1))
    return world.home / "reconciler/ledger.jsonl"


def line(name, days_ago):
    when = datetime.fromtimestamp(time.time() - days_ago * DAY, UTC).isoformat()
    return json.dumps({"version": 1, "time": when, "action": "run", "name": name, "digest": None})


def dropped(*options):
    return [entry["name"] for entry in cli("gc", "--json", *options).json["ad_hoc"]]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([("extra", 31)], ["extra"]),
        ([("extra", 60), ("extra", 29)], []),
        ([("extra", 29), ("extra", 60)], []),  # the clock was set back
        ([("other", 29)], []),  # its last use was trimmed, or came before the ledger
        ([("other", 31), ("other", 1)], ["extra"]),
        ([("extra", 60), None, ("other", 29)], []),  # the damaged line may be its use
        ([("extra", 60), None, ("other", 31)], ["extra"]),
        ([("extra", 60), None], []),
    ],
)
def test_gc_drops_only_what_is_surely_unused(old_home, lines, expected):
    old_home.write_text("".join(f"{line(*each) if each else '{'}\n" for each in lines))
    assert dropped("--plan") == expected


def test_an_entry_from_before_the_ledger_has_the_whole_time_from_the_first_gc(world, old_home):
    assert dropped() == []
    os.utime(old_home, (time.time() - 31 * DAY,) * 2)
    assert dropped("--unused-for", "40d") == []
    before = snapshot(world.home)
    assert "1 vault entry, 0 rescued edits, 1 unused ad hoc entry" in cli("gc", "--plan").out
    assert snapshot(world.home) == before
    garbage = cli("gc", "--json").json
    assert garbage["vault"] == [entry["digest"] for entry in garbage["ad_hoc"]] != []
    assert cli("status", "--json").json["ad_hoc"] == []
    assert "gc found it unused" in cli("ledger").out


def test_a_skill_just_vaulted_stays_although_the_ledger_missed_it(world, known):
    confirmed("tool")
    (world.home / "reconciler/ledger.jsonl").write_text(line("other", 60) + "\n")
    assert dropped() == []
    append_to_ledger(Store(world.home), LedgerEntry(action="run", name="tool", digest=None))
    assert dropped("--unused-for", "0m") == ["tool"]
