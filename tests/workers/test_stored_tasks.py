"""`stored/tasks-v1.db` was written by version 0.1.0, and every later version must read it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from reconciler.workers.store import TaskStore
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
