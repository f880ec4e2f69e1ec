import signal

import pytest

from reconciler.hermes.workers import write_workers
from reconciler.workers import lanes
from reconciler.workers.claims import claim_workspace
from tests.support.gateway import DONE, Pause, eventually
from tests.support.world import write_files
from tests.workers.crew import changes, result_of


def killed_during(crew, pause):
    running = crew.start()
    pause.wait()
    running.kill()
    running.wait()


def test_a_killed_task_shows_as_interrupted_and_resumes_without_repeating_its_turn(crew):
    crew.declare()
    crew.model.script(pause := Pause(crew.doing("touch half", "Half done.")), crew.doing("touch rest"))
    killed_during(crew, pause)
    assert crew.status() == "interrupted"

    resuming = crew.spawn("worker", "continue", "ada")
    eventually(lambda: crew.command("log", "ada")["log"][-1]["event"] == "waiting")
    pause.release()
    task = result_of(resuming)

    assert (task["status"], [turn["reply"] for turn in task["turn_details"]]) == ("complete", ["Half done.", DONE])
    assert changes(task["artifacts"]) == {"half": "created", "rest": "created"}
    assert (len(crew.model.requests), task["usage"]["total_tokens"]) == (2, 20)


def test_long_after_a_kill_the_turn_is_audited_and_a_persons_later_edit_is_spared(crew, gateway, monkeypatch):
    monkeypatch.setattr(lanes, "REPLAY_SECONDS", 0)
    worker = crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(pause := Pause(crew.doing("touch stray")))
    killed_during(crew, pause)
    pause.release()
    eventually(lambda: gateway.transcript(worker.conversation)[-1]["role"] == "assistant")
    ended = gateway.transcript(worker.conversation)[-1]["timestamp"]
    mine = crew.workspace / "mine"
    eventually(lambda: write_files(crew.workspace, {"mine": "later"}) or mine.stat().st_ctime > ended + 0.2)

    task = crew.command("continue", "ada", code=1)

    assert (task["status"], changes(task["scope_violations"])) == ("scope_violation", {"stray": "created"})
    assert [path.name for path in crew.workspace.iterdir()] == ["mine"]
    assert (task["result"], len(crew.model.requests)) == ("Done.", 1)


def test_a_killed_run_is_stopped_and_the_goal_goes_on(crew):
    crew.hire(execution_required=True)
    crew.model.script(pause := Pause(), DONE)
    running = crew.start()
    pause.wait()
    crew.await_run()
    running.kill()
    running.wait()
    task = crew.command("continue", "ada")
    pause.release()
    assert [turn["reply"] for turn in task["turn_details"]] == [None, DONE]
    assert "cut short" in task["turn_details"][1]["message"]


def test_ctrl_c_leaves_a_task_to_continue(crew):
    crew.hire()
    crew.model.script(pause := Pause())
    running = crew.start()
    pause.wait()
    running.send_signal(signal.SIGINT)
    assert (result_of(running)["status"], running.returncode) == ("interrupted", 130)
    pause.release()
    assert crew.command("continue", "ada")["status"] == "complete"


def test_the_next_task_in_the_workspace_waits_for_a_cancelled_turn_and_is_not_blamed_for_it(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.hire("bob", preset="repo-read")
    crew.model.script(pause := Pause(crew.doing("touch late")), DONE)
    running = crew.start()
    pause.wait()
    following = crew.start("bob")
    eventually(lambda: "another task is using" in str(crew.command("log", "bob", code=None)))

    assert crew.command("cancel", "ada")["status"] == result_of(running)["status"] == "cancelled"
    eventually(lambda: "left running" in str(crew.command("log", "bob")))
    pause.release()

    assert result_of(following)["status"] == "complete"
    assert crew.command("show", "ada")["current_task"]["status"] == "scope_violation"
    assert not (crew.workspace / "late").exists()


def test_a_running_task_keeps_its_worker_and_its_workspace_and_outlives_its_definition(crew):
    (crew.workspace / "inner").mkdir()
    crew.hire(verify_command="true")
    crew.hire("bob", workspace=str(crew.workspace / "inner"))
    crew.model.script(pause := Pause("Working."), DONE)
    running = crew.start()
    pause.wait()
    assert crew.refusal("run", "ada", "--task", "Another", code=3)["code"] == "busy"
    nested = crew.start("bob")
    eventually(lambda: "another task is using" in str(crew.command("log", "bob", code=None)))
    assert (crew.status(), crew.status("bob"), len(crew.model.requests)) == ("running", "queued", 1)

    write_workers(crew.home, {})
    pause.release()

    assert result_of(running)["verification"][0]["passed"]
    assert result_of(nested)["status"] == "complete"
    state = crew.command("show", "ada")
    assert (state["source"], state["tasks"][0]["status"]) == ("removed", "complete")
    assert crew.refusal("run", "ada", "--task", "Another")["code"] == "unknown_worker"


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        (("/a", False), ("/a/b", False), False),
        (("/a/b", False), ("/a", True), False),
        (("/a", True), ("/a/b", True), True),
        (("/a", False), ("/ab", False), True),
    ],
)
def test_which_workspaces_can_be_used_at_once(first, second, together):
    with claim_workspace(first[0], only_reads=first[1]):
        claim = claim_workspace(second[0], only_reads=second[1])
        assert (claim is not None) is together
    with claim or claim_workspace(second[0], only_reads=second[1]):
        assert claim_workspace(second[0], only_reads=False) is None
