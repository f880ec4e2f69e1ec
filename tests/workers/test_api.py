import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.gateway import DONE, Pause, call, eventually
from tests.support.world import cli, read_files
from tests.workers.crew import changes

KEY = "key-of-the-worker-api"


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setenv("WORKER_API_KEY", KEY)
    clients = []

    def start(crew):
        server = crew.spawn("serve", "--port", "0")
        url = json.loads("".join(server.stdout.readline() for _ in range(3)))["url"]
        headers = {"Authorization": f"Bearer {KEY}"}
        clients.append(httpx.Client(base_url=url, headers=headers, timeout=180, trust_env=False))
        return clients[-1]

    yield start
    for client in clients:
        client.close()


def test_ten_workers_at_once_lose_no_task(crew, gateway, serve):
    names = [f"w{number}" for number in range(10)]
    for name in names:
        (crew.workspace / name).mkdir()
        crew.world.declare("workers", name, **crew.definition(name, workspace=str(crew.workspace / name)))
    crew.world.apply()
    api, turned_away = serve(crew), threading.Event()

    def write_own_file(messages):
        turned_away.wait(120)
        if messages[-1]["role"] == "tool":
            return DONE
        name = re.search(r"worker '(\w+)'", messages[-1]["content"])[1]
        return call("write_file", path=str(crew.workspace / name / f"{name}.md"), content=name)

    def submit(name):
        return api.post(f"/workers/{name}/tasks", json={"task": "Sign your name"}).json()

    crew.model.script(write_own_file)
    with ThreadPoolExecutor(10) as pool:
        results = pool.map(submit, names)
        eventually(lambda: any("limit of concurrent" in str(crew.command("log", n, code=None)) for n in names))
        turned_away.set()
        tasks = list(results)

    assert [(t["status"], changes(t["artifacts"])) for t in tasks] == [
        ("complete", {f"{name}.md": "created"}) for name in names
    ]
    assert len(crew.model.requests) == 20
    for name, task in zip(names, tasks, strict=True):
        assert api.get(f"/workers/{name}/tasks/{task['task_id']}").json() == task


def test_a_task_in_the_background_is_cancelled_continued_judged_and_logged(crew, serve):
    crew.hire(judgment_mode="manager")
    crew.model.script(pause := Pause())
    api = serve(crew)

    accepted = api.post("/workers/ada/tasks", json={"task": "Go", "wait": False})
    assert accepted.status_code == 202
    pause.wait()
    assert api.get("/workers/ada/state").json()["status"] == "running"
    assert api.post("/workers/ada/tasks", json={"task": "Another"}).status_code == 409
    assert api.post("/workers/ada/cancel").json()["status"] == "cancelled"
    pause.release()

    assert api.post("/workers/ada/continue").json()["status"] == "awaiting_judgment"
    assert api.post("/workers/ada/judge", json={"verdict": "complete"}).json()["status"] == "complete"
    log = api.get(f"/tasks/{accepted.json()['task_id']}/log").json()["log"]
    assert [e["text"] for e in log if e["event"] == "status"] == ["cancelled", "awaiting_judgment", "complete"]
    assert KEY not in str(read_files(crew.home.root))


def test_stopping_the_server_leaves_its_tasks_to_continue(crew, serve):
    crew.hire()
    crew.model.script(pause := Pause())
    serve(crew).post("/workers/ada/tasks", json={"task": "Go", "wait": False})
    pause.wait()
    crew.processes[0].send_signal(signal.SIGINT)
    assert crew.processes[0].wait(60) == 0
    assert crew.status() == "interrupted"
    pause.release()
    assert crew.command("continue", "ada")["status"] == "complete"


def test_what_git_does_not_declare_needs_the_policy(crew, serve):
    crew.declare(verify_command="true")
    api = serve(crew)
    extra = {"worker_id": "extra", **crew.definition("extra")}
    checked = {"task": "Go", "verify_command": "touch ran"}
    assert api.post("/workers", json=extra).status_code == 403
    assert api.post("/workers/ada/tasks", json=checked).status_code == 403
    assert api.post("/workers/ada/tasks", json={"task": "Go", "verify_command": "true"}).status_code == 200

    crew.world.policy(ad_hoc_workers=True)
    crew.world.apply()
    assert [api.post("/workers", json=extra).status_code for _ in range(2)] == [201, 409]
    assert api.post("/workers", json={"worker_id": "ada"}).status_code == 409
    assert api.post("/workers", json={"worker_id": "../x"}).status_code == 422
    assert api.post("/workers/extra/tasks", json={"task": "Go"}).json()["status"] == "complete"
    verification = api.post("/workers/ada/tasks", json=checked).json()["verification"]
    assert [check["command"] for check in verification] == ["true", "touch ran"]

    crew.world.policy(ad_hoc_workers=False)
    crew.world.apply()
    assert api.post("/workers/extra/tasks", json={"task": "Go"}).status_code == 403
    crew.declare("extra", role="Declared now")
    assert [w["source"] for w in api.get("/workers").json()["workers"]] == ["declared", "declared"]


def test_every_route_but_health_needs_the_key_and_bodies_are_bounded(offline, serve):
    offline.hire()
    api = serve(offline)
    for path, methods in api.get("/openapi.json").json()["paths"].items():
        for method in methods:
            for header in ("", "Bearer wrong", b"Bearer \xe9"):
                answer = api.request(method, path.replace("{id}", "ada"), headers={"Authorization": header})
                assert answer.status_code == (200 if path == "/health" else 401), path

    bodies = {b"{": 400, b"[]": 422, b'{"tsak": 1}': 422, rb'{"task": "\ud800"}': 422, b"[" * 100_000: 400}
    assert {body: api.post("/workers/ada/tasks", content=body).status_code for body in bodies} == bodies
    assert api.post("/workers/ada/tasks", content=iter([b" " * 600_000] * 2)).status_code == 413
    assert api.get("/workers/bob").status_code == api.get("/tasks/none/log").status_code == 404


def test_there_is_no_server_without_a_key(world):
    assert cli("serve", "--port", "0", "--json", code=2).json["errors"][0]["code"] == "no_key"


@pytest.mark.parametrize(
    "command", [("serve", "--port", "0"), ("schedule", "--serve", "--kind", "systemd", "--install")]
)
def test_a_missing_extra_is_said_before_a_key_is_asked_for(world, monkeypatch, command):
    monkeypatch.setattr("reconciler.app.serve_extra.find_spec", lambda name: None)
    assert cli(*command, "--json", code=2).json["errors"][0]["code"] == "no_server"


def test_a_port_that_is_taken_is_named_once(world, monkeypatch):
    monkeypatch.setenv("WORKER_API_KEY", KEY)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert cli("serve", "--port", port, code=3).err.count(port) == 1


def test_an_address_that_cannot_be_encoded_is_bad_input(world, monkeypatch):
    monkeypatch.setenv("WORKER_API_KEY", KEY)
    assert "is no address" in cli("serve", "--port", "0", "--bind", "ü" * 80, code=2).text


@pytest.mark.parametrize("ad_hoc", [False, True])
def test_schemathesis_finds_no_server_error(crew, serve, tmp_path, ad_hoc):
    """With the policy on, only workers are made: a made-up endpoint or verify command must never be used."""
    crew.world.policy(ad_hoc_workers=ad_hoc)
    crew.declare()
    task_id = crew.run()["task_id"]
    api = serve(crew)
    known = f'[parameters]\n"path.id" = "ada"\n"path.task_id" = "{task_id}"\n'
    (tmp_path / "schemathesis.toml").write_text(known)
    command = [sys.executable, "-m", "schemathesis.cli", "run", str(api.base_url.join("/openapi.json"))]
    command += ["--header", f"Authorization: Bearer {KEY}", "--checks", "not_a_server_error"]
    command += ["--phases", "fuzzing", "--max-examples", "10", "--generation-deterministic"]
    command += ["--include-path", "/workers"] if ad_hoc else []

    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "NO_PROXY": "*"})

    assert done.returncode == 0, done.stdout + done.stderr
    made = api.get("/workers").json()["workers"] if ad_hoc else api.get("/workers/ada/state").json()["tasks"]
    assert len(made) > 1
