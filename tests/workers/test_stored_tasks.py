"""`stored/` has a task database of each format, and every later version must read them all."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reconciler.workers.store import TaskStore
from tests.support.world import cli
from tests.workers.crew import changes


@pytest.fixture
def database(offline):
    path = TaskStore(offline.home).path
    path.parent.mkdir(parents=True)
    return Path(shutil.copy(Path(__file__).parent / "stored" / "tasks-v1.db", path))


def test_a_version_1_database_opens_whole(offline, database):
    workers = offline.command("list")["workers"]
    assert {w["worker_id"]: w["source"] for w in workers} == {"ada": "removed", "extra": "ad_hoc"}
    state = offline.command("show", "ada")
    assert state["conversation"].startswith("ops:ada-2")
    second, first = (offline.command("show", "ada", "--task-id", task["task_id"]) for task in state["tasks"])

    assert (first["status"], first["usage"]["total_tokens"]) == ("complete", 40)
    assert [turn["verifications"][0]["passed"] for turn in first["turn_details"]] == [False, True]
    assert first["approvals"] == [{"command": "rm -rf /srv/work/src", "granted": False}]
    assert changes(first["artifacts"]) == {"reports/y": "created"}
    assert (second["task"], changes(second["scope_violations"])) == ("Tidy up", {"src/a.py": "modified"})
    events = [entry["event"] for entry in offline.command("log", second["task_id"])["log"]]
    assert events == ["task", "warning", "turn", "reply", "violation", "status"]
    store = TaskStore(offline.home)
    assert store.session_id(store.task(second["task_id"]).brief)


def test_a_version_1_database_gets_its_totals_and_only_a_command_that_writes_migrates_it(offline, database):
    before = database.read_bytes()
    cli("gc", "--plan")
    assert database.read_bytes() == before
    (total,) = offline.command("tasks")["totals"]
    tasks = [offline.command("show", "ada", "--task-id", t["task_id"]) for t in offline.command("tasks")["tasks"]]
    assert (total["tasks"], total["tokens"]) == (2, sum(task["usage"]["total_tokens"] for task in tasks))


def test_a_version_2_database_opens_whole(offline, database):
    shutil.copy(Path(__file__).parent / "stored" / "tasks-v2.db", database)
    task = offline.command("show", "ada", "--task-id", "20261231-040000-0000000a")
    assert task["tool_calls"] == [{"turn": 1, "tool": "terminal", "arguments": {"command": "ls"}, "ok": True}]
    assert (task["diff"], task["ignored"], task["uncertain"][0]) == ("+y\n", ["tests/__pycache__"], "A doubt.")
    assert (task["cost_usd"], task["usage"]["total_tokens"]) == (0.25, 35)
    text = cli("worker", "show", "ada", "--task-id", task["task_id"]).out
    assert all(part in text for part in ("terminal command=ls", "+y", "tests/__pycache__", "A doubt.", "$0.2500"))
    (total,) = offline.command("tasks")["totals"]
    assert (total["statuses"], total["cost_usd"]) == ({"complete": 2, "interrupted": 1, "scope_violation": 1}, 0.25)
    assert [task.id for task in TaskStore(offline.home).orphans()] == ["20261231-040200-0000000b"]


@pytest.mark.parametrize("command", [["list"], ["run", "ada", "--task", "Go"]])
def test_a_newer_database_is_refused_by_name_and_left_alone(offline, database, command):
    offline.hire()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = database.read_bytes()
    error = offline.refusal(*command)
    assert (error["code"], error["file"]) == ("newer_format", str(database))
    assert database.read_bytes() == before


def test_a_damaged_database_is_not_taken_for_an_empty_one(offline, database):
    database.write_bytes(b"not a database" * 100)
    assert offline.refusal("list", code=3)["file"] == str(database)
