"""Tasks that are detached, queued, waited for and resumed, on the real gateway."""

import json
import re
import signal

from jsonschema import validate

from tests.support.gateway import DONE, Pause
from tests.support.world import cli
from tests.workers.test_api import serve

__all__ = ["serve"]


def test_detached_tasks_queue_in_order_and_can_be_cancelled_and_waited_for(crew):
    crew.hire()
    crew.model.script(pause := Pause(), DONE)
    first = cli("worker", "run", "ada", "--task", "Goal one", "--detach").text.split()[0]
    assert crew.refusal("run", "ada", "--task", "Pushing in", code=3)["code"] == "busy"
    second, third, fourth = (
        crew.run("--detach", "--queue", task=f"Goal {name}")["task_id"] for name in ("two", "three", "four")
    )
    pause.wait()

    assert f"{first} is still running" in cli("worker", "wait", "ada", "--timeout", "0", code=4).text
    assert crew.command("wait", second, "--timeout", "0", code=4)["status"] == "queued"
    assert crew.command("cancel", "ada", "--task-id", third)["status"] == "cancelled"
    pause.release()

    assert crew.command("wait", fourth)["status"] == crew.command("wait", first)["status"] == "complete"
    assert crew.command("wait", third, code=1)["turns"] == 0
    goals = [crew.model.said("user", number)[-1] for number in range(len(crew.model.requests))]
    assert all(f"Goal {name}" in goal for name, goal in zip(("one", "two", "four"), goals, strict=True))
    followed = cli("worker", "log", fourth, "--follow", "--json").out.splitlines()
    assert json.loads(followed[-1])["text"] == "complete"


def test_the_queue_waits_for_a_verdict_and_a_queued_task_gets_the_rights_of_its_start(crew):
    crew.hire(judgment_mode="manager")
    first = crew.run(code=1)["task_id"]
    queued = crew.run("--detach", "--queue", "--max-turns", "5")["task_id"]
    assert crew.command("list")["workers"][0]["queued"] == 1
    crew.hire(max_turns=2)

    assert crew.command("judge", "ada", "--verdict", "complete", "--detach")["task_id"] == first
    assert crew.command("wait", first)["status"] == "complete"
    assert crew.command("wait", queued, code=1)["error"]["code"] == "widens_rights"


def test_a_restarted_server_resumes_its_tasks_and_takes_a_repeated_request_once(crew, serve):
    crew.hire()
    crew.hire("bob", workspace=None)
    crew.model.script(stopped := Pause(), pause := Pause(), DONE)
    at_terminal = crew.start("bob")
    stopped.wait()
    at_terminal.send_signal(signal.SIGINT)
    assert at_terminal.wait(60) == 130
    stopped.release()

    api, key = serve(crew), {"Idempotency-Key": "first"}
    first = api.post("/workers/ada/tasks", json={"task": "One", "wait": False}, headers=key).json()["task_id"]
    second = api.post("/workers/ada/tasks", json={"task": "Two", "wait": False, "queue": True}).json()["task_id"]
    pause.wait()
    health = api.get("/health", headers={"Authorization": ""}).json()
    assert (health["gateways"], health["tasks"]["running"], health["tasks"]["queued"]) == ({"up": 1, "down": 0}, 1, 1)
    assert not re.search(r"ada|127\.0|One", json.dumps(health))
    crew.processes[-1].kill()
    crew.processes[-1].wait()

    api = serve(crew)
    with api.stream("GET", f"/tasks/{second}/events") as stream:
        lines = stream.iter_lines()
        assert [next(lines), next(lines)] == ["id: 1", "event: log"]
        pause.release()
        *_, event, data = filter(None, lines)
    assert (event, json.loads(data.removeprefix("data: "))["status"]) == ("event: end", "complete")
    assert api.get(f"/tasks/{second}/events", headers={"Last-Event-ID": "2"}).text.startswith("id: 3\n")

    again = api.post("/workers/ada/tasks", json={"task": "One"}, headers=key).json()
    assert (again["task_id"], again["status"]) == (first, "complete")
    assert api.post("/workers/ada/tasks", json={"task": "Other"}, headers=key).status_code == 422
    assert (len(crew.model.requests), crew.status("bob")) == (3, "interrupted")

    described = api.get("/openapi.json").json()
    for route, methods in described["paths"].items():
        if "get" in methods and not route.endswith("events"):
            schema = methods["get"]["responses"]["200"]["content"]["application/json"]["schema"]
            validate(api.get(route.format(id="ada", task_id=first)).json(), {**described, **schema})
    assert again.keys() == described["components"]["schemas"]["Task"]["properties"].keys()


def test_a_reverted_violation_is_continued_with_a_note(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(crew.doing("echo x > stray.txt"), DONE)
    assert crew.run(code=1)["status"] == "scope_violation"

    task = crew.command("continue", "ada")

    assert (task["status"], task["turns"], len(task["scope_violations"])) == ("complete", 2, 1)
    assert "Leave them alone: stray.txt" in crew.model.said("user")[-1]
    checks = cli("doctor", "--json", code=None).json["checks"]
    assert "the gateway of ada is up" in str(checks)
