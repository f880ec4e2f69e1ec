import pytest

from reconciler.workers.brief import Precedent, brief_for
from reconciler.workers.request import TaskRequest
from reconciler.workers.verify import verify
from tests.support.gateway import DONE, call
from tests.support.llm import ScriptedModel
from tests.support.world import cli
from tests.workers.crew import changes


def test_a_declared_worker_fails_its_verify_command_fixes_it_and_completes(crew):
    crew.declare(write_roots=["reports"], verify_command="cat reports/sum; grep -qx 4 reports/sum")
    assert crew.model.requests == []
    report = str(crew.workspace / "reports/sum")
    crew.model.script(
        call("write_file", path=report, content="five\n"), DONE, call("write_file", path=report, content="4\n"), DONE
    )

    task = crew.run()

    assert (task["worker_id"], task["status"], task["scope_violations"]) == ("ada", "complete", [])
    assert [turn["verifications"][0]["passed"] for turn in task["turn_details"]] == [False, True]
    assert "exited with 1.\n> five" in crew.model.said("user")[-1]
    assert changes(task["artifacts"]) == {"reports/sum": "created"}
    assert task["usage"] == {"input_tokens": 28, "output_tokens": 12, "total_tokens": 40}


def test_a_spent_budget_can_be_renewed(crew):
    crew.hire(max_turns=2)
    crew.model.script(lambda messages: messages[-1]["content"])  # repeating our words completes nothing
    spent = crew.run(code=1)
    assert (spent["status"], spent["turns"]) == ("budget_exhausted", 2)

    crew.model.script(DONE)
    task = crew.command("continue", "ada")
    assert (task["task_id"], task["status"], task["turns"]) == (spent["task_id"], "complete", 3)
    assert crew.refusal("continue", "ada", code=1)["code"] == "not_resumable"


def test_a_blocked_task_goes_on_with_the_managers_message(crew):
    crew.hire()
    crew.model.script("I need the region.\nGOAL_BLOCKED: true", DONE)
    assert crew.run(code=1)["status"] == "blocked"

    assert crew.command("continue", "ada", "--message", "It is europe-west1")["status"] == "complete"
    assert "It is europe-west1" in crew.model.said("user")[-1]


def test_once_is_one_governed_turn(crew):
    crew.hire(write_roots=["reports"])
    crew.model.script("Working on it.", crew.doing("touch stray"))
    assert crew.run("--once", code=1)["turns"] == 1
    assert crew.run("--once", code=1)["status"] == "scope_violation"


def test_the_text_shows_turns_and_then_the_four_sections_without_escapes(crew):
    crew.hire(verify_command="true")
    reply = "RESULT: \x1b[2Jall good\nUNCERTAIN:\n- the timeouts\nGOAL_COMPLETE: true"
    crew.model.script(crew.doing("echo hi > notes.md", reply))

    text = cli("worker", "run", "ada", "--task", "Take notes").out

    expected = ["Turn 1", "Result", "\\x1b[2Jall good", "Changes", "+ notes.md", "Verification", "passed: true"]
    position = 0
    for part in [*expected, "Uncertain", "The worker says: the timeouts", "complete (1 turn, 10 tokens)"]:
        position = text.index(part, position)
    assert "\x1b" not in text + cli("worker", "log", "ada").out


def test_a_verify_command_that_hangs_fails(offline):
    brief = brief_for(offline.home, offline.hire(timeout=1), TaskRequest("Go"), None, Precedent())
    check = verify("sleep 600", brief, lambda: None)
    assert (check.passed, check.exit_code) == (False, None)


def test_the_judge_decides_and_not_the_marker(crew, monkeypatch):
    crew.hire(completion_mode="judge")
    crew.model.script(DONE, "Added the totals.")
    with ScriptedModel({"done": False, "reason": "no totals"}, {"done": True}) as judge:
        monkeypatch.setenv("RECONCILE_JUDGE_BASE_URL", judge.url)
        task = crew.run("--accept", "It has totals")

    assert (task["status"], task["turns"]) == ("complete", 2)
    assert "no totals" in crew.model.said("user")[-1]
    assert judge.requests[0].model == "deepseek-v4-flash"
    assert "It has totals" in judge.requests[0].user


@pytest.mark.parametrize("answer", [401, {"done": "maybe"}])
def test_an_unavailable_judge_is_an_error_at_once_and_the_turn_is_not_repeated(crew, monkeypatch, answer):
    crew.hire(completion_mode="judge")
    with ScriptedModel(answer, {"done": True}) as judge:
        judge.configure(monkeypatch, "RECONCILE_JUDGE")
        task = crew.run(code=1)
        assert (task["status"], task["error"]["code"], task["turns"]) == ("error", "llm", 1)
        assert crew.command("continue", "ada")["status"] == "complete"
    assert len(crew.model.requests) == 1


def test_a_judge_that_is_not_configured_costs_no_turn(crew):
    crew.hire(completion_mode="judge")
    assert "RECONCILE_JUDGE_BASE_URL" in crew.run(code=3)["error"]["message"]
    assert crew.model.requests == []


def test_a_manager_judges_and_cannot_skip_verification(crew):
    crew.hire(judgment_mode="manager", verify_command="test -e proof")
    crew.model.script("A draft.", "Another draft.", crew.doing("touch proof"))
    assert crew.run(code=1)["status"] == "awaiting_judgment"
    assert crew.refusal("run", "ada", "--task", "More", code=1)["code"] == "awaiting_judgment"

    task = crew.command("judge", "ada", "--verdict", "continue", "--feedback", "Go deeper", code=1)
    assert (task["status"], task["turns"]) == ("awaiting_judgment", 2)
    assert "Go deeper" in crew.model.said("user")[-1]

    task = crew.command("judge", "ada", "--verdict", "complete", code=1)
    assert (task["status"], task["turns"]) == ("awaiting_judgment", 3)
    assert "Verification failed" in crew.model.said("user")[-1]

    assert crew.command("judge", "ada", "--verdict", "complete")["status"] == "complete"
    assert crew.refusal("judge", "ada", "--verdict", "blocked", code=1)["code"] == "not_awaiting"


@pytest.mark.parametrize(
    ("arguments", "code", "status"),
    [(["judge", "ada", "--verdict", "blocked"], 1, "blocked"), (["cancel", "ada"], 0, "cancelled")],
)
def test_a_manager_can_end_a_paused_task(crew, arguments, code, status):
    crew.hire(judgment_mode="manager")
    crew.run(code=1)
    assert crew.command(*arguments, code=code)["status"] == status
    assert crew.status() == "idle"
