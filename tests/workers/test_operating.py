"""An operator's questions and upkeep, over stored tasks. No gateway answers."""

import os
import plistlib
import stat
import subprocess
from datetime import UTC, datetime, timedelta

import pytest

from reconciler.app.serve_keys import keys_file, read_keys
from reconciler.app.worker_briefs import new_brief
from reconciler.hermes.api_replies import Usage
from reconciler.workers.baseline import BaselineFiles
from reconciler.workers.request import TaskRequest
from reconciler.workers.store import TaskStore, time_text
from reconciler.workers.task import PAUSED, Task, Turn
from tests.support.prerequisites import program
from tests.support.world import cli, read_files, write_files
from tests.workers.test_api import KEY, serve

__all__ = ["serve"]


def store_task(crew, worker, name, status, hours_ago, cost=None, left_running=False):
    store, at = TaskStore(crew.home), time_text(datetime.now(UTC) - timedelta(hours=hours_ago))
    task = Task(name, new_brief(store, worker, TaskRequest("Go")), status, at, 6, None if status in PAUSED else at)
    store.save_task(task)
    spent = {"usage": Usage(7, 3, 10), "delegated_usage": Usage(4, 1, 5), "cost_usd": cost}
    store.save_turn(task, Turn(1, "work", "Go", None, 0, None, open=left_running, reply="Done", **spent))
    store.add_to_log(task, "status", status)


@pytest.fixture
def busy_month(offline):
    ada, bob = offline.hire(), offline.hire("bob")
    store_task(offline, ada, "a1", "complete", 3000, cost=0.25)
    store_task(offline, ada, "a2", "interrupted", 2900)
    store_task(offline, bob, "b1", "cancelled", 2800, left_running=True)
    store_task(offline, bob, "b2", "error", 2700)
    store_task(offline, ada, "a3", "error", 8, cost=0.5)
    store_task(offline, ada, "a4", "complete", 1)
    return offline


def ids(crew, *arguments):
    return [task["task_id"] for task in crew.command("tasks", *arguments)["tasks"]]


def test_tasks_are_filtered_paged_and_totalled(busy_month):
    crew = busy_month
    assert ids(crew, "--status", "failed", "--since", "12h") == ["a3"]
    assert ids(crew, "bob") == ["b2", "b1"]
    assert ids(crew, "--until", "2d", "--since", "2000-01-01", "--status", "complete,error") == ["b2", "a1"]
    page = crew.command("tasks", "--limit", "4")
    assert (page["next_before"], ids(crew, "--before", page["next_before"])) == ("b1", ["a2", "a1"])
    totals = [(total["worker_id"], total["tasks"], total["tokens"], total["cost_usd"]) for total in page["totals"]]
    assert totals == [("ada", 4, 60, 0.75), ("bob", 2, 30, None)]
    assert crew.command("tasks", "--since", "9999d")["totals"] == page["totals"]
    assert "$0.7500  2 complete, 1 error, 1 interrupted" in cli("worker", "tasks").out


@pytest.mark.parametrize(
    "arguments",
    [
        ["eve"],
        ["--status", "faild"],
        ["--since", "last night"],
        ["--until", "999999d"],
        ["--limit", "0"],
        ["--before", "x"],
    ],
)
def test_a_bad_question_has_a_remedy(busy_month, arguments):
    assert busy_month.refusal("tasks", *arguments)["remedy"]


def test_the_list_the_metrics_and_doctor_tell_how_workers_fare(busy_month):
    workers = busy_month.command("list")["workers"]
    assert [(w["status"], w["last_task"]["status"]) for w in workers] == [("idle", "complete"), ("stopping", "error")]
    assert "still stopping" in cli("worker", "wait", "bob", "--timeout", "0", code=4).out

    metrics = cli("status", "--format", "prometheus").out
    samples = {line.partition("{")[0] + " " + line.partition('worker="ada"')[2] for line in metrics.splitlines()}
    assert {"reconciler_gateway_up } 0", "reconciler_task_cost_usd } 0.75", "reconciler_task_tokens } 60"} < samples
    assert 'reconciler_tasks ,status="interrupted"} 1' in samples

    before = read_files(busy_month.home.root)
    said = cli("doctor", code=None).out
    assert all(text in said for text in ("does not answer", "ada was interrupted", "1 task of the last day failed"))
    assert read_files(busy_month.home.root) == before


def test_gc_drops_old_tasks_and_baselines_but_nothing_unfinished(busy_month):
    crew = busy_month
    store_task(crew, crew.hire("cat"), "c1", "complete", 5000)
    baselines = {name: BaselineFiles.of(crew.home, name).directory for name in ("ada", "bob", "cat")}
    for directory in baselines.values():
        write_files(directory, {"baseline.json": "{}"})
        os.utime(directory, (0, 0))

    planned = cli("gc", "--plan", "--json").json
    assert (planned["tasks"], planned["baselines"], len(ids(crew))) == (1, [str(baselines["cat"])], 7)
    assert "1 old task, 1 worker's baseline" in cli("gc").out

    assert ids(crew) == ["a4", "a3", "b2", "b1", "a2", "c1"]
    assert [name for name, directory in baselines.items() if directory.exists()] == ["ada", "bob"]
    assert crew.command("tasks", "ada")["totals"][0]["cost_usd"] == 0.5
    assert TaskStore(crew.home).log("a1") == []


def test_an_ad_hoc_worker_is_changed_and_deleted(offline, serve):
    offline.world.policy(ad_hoc_workers=True)
    offline.declare()
    api = serve(offline)
    extra = {"worker_id": "extra", **offline.definition("extra", preset="repo-read", max_turns=2)}
    assert [api.post("/workers", json=extra, headers={"Idempotency-Key": "k"}).status_code for _ in "12"] == [201, 201]

    changed = api.patch("/workers/extra", json={"preset": "repo-edit", "role": "Edits", "max_turns": None}).json()
    assert [changed[key] for key in ("role", "max_turns", "write_roots")] == ["Edits", 6, None]
    assert changed["endpoint"] == offline.endpoint
    assert api.patch("/workers/extra", json={"toolsets": ["web"]}).json()["preset"] is None
    assert api.patch("/workers/extra", json={"write_roots": []}).json()["toolsets"] == ["web"]
    assert api.patch("/workers/extra", json={"role": "Reads"}).json()["write_roots"] == []
    assert api.patch("/workers/extra", json={"max_turns": 0}).status_code == 422
    assert api.patch("/workers/ada", json={}).status_code == api.delete("/workers/ada").status_code == 409
    assert api.get("/tasks", params={"limit": "many"}).json()["errors"][0]["remedy"]

    store_task(offline, TaskStore(offline.home).ad_hoc_workers()["extra"], "e1", "awaiting_judgment", 1)
    assert offline.refusal("delete", "extra", code=1)["code"] == "unfinished"
    offline.command("cancel", "extra")
    assert [api.delete("/workers/extra").status_code for _ in "12"] == [204, 404]
    assert api.get("/workers/extra").json()["source"] == "removed"


@pytest.mark.parametrize("kind", ["systemd", "launchd"])
def test_the_unit_of_the_server_holds_no_key(offline, monkeypatch, kind):
    recorder = '#!/bin/sh\necho "$*" >> "$HOME/scheduler.log"\n'
    write_files(offline.world.root / "bin", {"systemctl*": recorder, "launchctl*": recorder})
    monkeypatch.setenv("PATH", f"{offline.world.root / 'bin'}:{os.environ['PATH']}")
    install = ("schedule", "--serve", "--kind", kind, "--json", "--install")
    monkeypatch.delenv("WORKER_API_KEY", raising=False)
    assert cli(*install, code=2).json["errors"][0]["code"] == "no_key"
    monkeypatch.setenv("WORKER_API_KEY", key := KEY + "'\\$x #")

    (unit,) = cli(*install).json["files"]

    keys = keys_file(offline.home)
    assert KEY not in unit["content"]
    assert str(keys) in unit["content"]
    assert (stat.S_IMODE(keys.stat().st_mode), read_keys(keys)["WORKER_API_KEY"]) == (0o600, key)
    if kind == "launchd":
        assert plistlib.loads(unit["content"].encode())["KeepAlive"]
    else:
        subprocess.run([program("systemd-analyze"), "verify", unit["path"]], check=True)
    assert not cli(*install).json["changed"]
    keys.chmod(0o644)
    assert cli("serve", "--port", "0", "--env-file", keys, "--json", code=2).json["errors"][0]["code"] == "open_keys"
    assert cli(*install[:-1], "--uninstall").json["changed"]
    assert not os.path.exists(unit["path"])
