"""Tasks that are detached, queued, waited for and resumed, on the real gateway."""

from tests.support.gateway import DONE, Pause
from tests.support.world import cli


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
