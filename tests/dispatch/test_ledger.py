"""The ledger: what is recorded, how it is shown, and what it survives."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reconciler.host import ledger
from reconciler.host.ledger import LedgerEntry, append_to_ledger, ledger_file
from reconciler.storage.store import Store
from tests.dispatch.steps import vet
from tests.support.world import FAIL_TEXT, cli

STORED = Path(__file__).parents[1] / "stored/ledger-1/ledger.jsonl"


@pytest.fixture
def store(world):
    return Store(world.home)


def record(store, action, name="tool", **fields):
    assert append_to_ledger(store, LedgerEntry(action=action, name=name, digest=None, **fields)) == ""


def shown(field, *options):
    return [entry[field] for entry in cli("ledger", "--json", *options).json["entries"]]


def test_vet_records_each_judgment_with_its_task(world, store):
    upstream = world.upstream()
    upstream.publish("tool")
    upstream.publish("leaky", FAIL_TEXT)
    vet("tool", "--dry-run")
    vet("trusted/absent", code=2)
    assert not ledger_file(store).exists()
    digest = vet("tool", "--task", "words that match no skill")["digest"]
    vet("leaky", code=1)
    first, second = cli("ledger", "--json").json["entries"]
    assert (first["name"], first["digest"], first["task"]) == ("tool", digest, "words that match no skill")
    assert (first["outcome"], second["outcome"]) == ("approved", "blocked")
    assert ledger_file(store).stat().st_mode & 0o777 == 0o600


def test_a_ledger_that_cannot_be_written_stops_nothing(world, store):
    world.upstream().publish("tool")
    ledger_file(store).mkdir(parents=True)
    vetting = cli("vet", "--json", "--name", "tool").json
    assert vetting["results"][0]["status"] == "approved"
    assert "not recorded in the ledger" in vetting["warnings"][0]


def test_a_run_shows_the_last_task_of_its_skill_until_that_is_removed(store):
    record(store, "vet", task="first")
    record(store, "inject", task="second")
    record(store, "vet", task="refused", outcome="blocked")
    record(store, "vet", "other", task="of another")
    record(store, "run", task="its own")
    record(store, "run")
    record(store, "remove")
    record(store, "run")
    assert shown("task", "--action", "run") == ["its own", "second", None]
    assert shown("task_inherited", "--action", "run") == [False, True, False]
    assert "last vetted or injected for: second" in cli("ledger").out


def test_format_1_is_read_filtered_and_added_to(store):
    store.root.mkdir(parents=True)
    shutil.copy(STORED, ledger_file(store))
    assert shown("action") == ["vet", "inject", "run", "vet", "remove"]
    assert shown("task", "--action", "run") == ["合并 the PDFs with token=****"]
    assert shown("outcome", "--name", "leaky") == ["blocked"]
    record(store, "run")
    assert shown("name", "--limit", "2") == ["extra", "tool"]
    assert "4 older entries left out" in cli("ledger", "--limit", "2").out
    assert len(shown("name", "--limit", "0")) == 6


def test_since_leaves_older_entries_out(store):
    record(store, "run", "old")
    old = json.loads(ledger_file(store).read_text()) | {"time": "2001-01-01T00:00:00+00:00"}
    ledger_file(store).write_text(json.dumps(old) + "\n")
    record(store, "run", "new")
    assert shown("name", "--since", "1h") == ["new"]
    assert "is not a time" in cli("ledger", "--since", "yesterday", code=2).err


@pytest.mark.parametrize(
    "secret", ["ghp_" + "a1B2" * 9, "password=hunter2hunter2", f"-----BEGIN PRIVATE KEY-----\n{'A' * 64}\na1B2hunter2"]
)
@pytest.mark.parametrize("before", [0, 980])
def test_a_secret_is_masked_even_where_the_task_is_cut(store, secret, before):
    record(store, "vet", task=f"{'x' * before} {secret} {'y' * 100_000}")
    text = ledger_file(store).read_text()
    assert "a1B2" not in text
    assert "hunter2" not in text
    assert len(text) < 1500


def test_a_task_stays_text_in_a_terminal(store):
    record(store, "vet", task="a\x1b[2J\n2026 forged\u202e\udc80 [red]b")
    assert cli("ledger").out.splitlines()[1] == r"    task: a\x1b[2J\n2026 forged\u202e\udc80 [red]b"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"action": "vet", "na', "damaged"),
        (b"\0\xff\0", "damaged"),
        (b"[]\n", "damaged"),
        (b'{"version": 1, "time": "2026-01-01", "action": "vet", "name": 7, "digest": null}\n', "damaged"),
        (b'{"version": 2}\n', "format version 2"),
    ],
)
def test_an_unreadable_line_is_named_and_spoils_no_other(store, line, reason):
    record(store, "vet")
    with ledger_file(store).open("ab") as file:
        file.write(line)
    record(store, "run")
    assert shown("action") == ["vet", "run"]
    (warning,) = cli("ledger", "--json").json["warnings"]
    assert "ledger.jsonl:2:" in warning
    assert reason in warning


def test_trimming_keeps_the_newest_entries_and_the_last_of_each_skill(store, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_BYTES", 4000)
    record(store, "vet", "rare", task="long ago")
    for number in range(100):
        record(store, "run", detail=str(number))
        assert ledger_file(store).stat().st_size <= 4000
    record(store, "run", "rare")
    assert shown("task", "--name", "rare") == ["long ago", "long ago"]
    assert shown("detail", "--name", "tool")[-10:] == list(map(str, range(90, 100)))
    assert ledger_file(store).stat().st_mode & 0o777 == 0o600


def test_processes_that_append_and_trim_at_once_lose_nothing(store):
    code = """
import pathlib, sys
from reconciler.host import ledger
ledger.MOST_BYTES = 100_000
store = ledger.Store(pathlib.Path(sys.argv[1]))
for number in range(40):
    assert not ledger.append_to_ledger(store, ledger.LedgerEntry("vet", f"{sys.argv[2]}{number}", None))
    assert not ledger.append_to_ledger(store, ledger.LedgerEntry("run", "busy", None, task="x " * 500))
"""
    writers = [subprocess.Popen([sys.executable, "-c", code, store.home, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(set(shown("name", "--action", "vet", "--limit", "0"))) == 120
    assert len(shown("name", "--action", "run", "--limit", "0")) < 120
    assert cli("ledger", "--json").json["warnings"] == []
