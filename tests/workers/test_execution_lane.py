import pytest

from reconciler.workers.approvals import is_approved
from tests.support.gateway import DONE, Pause, shell
from tests.support.world import write_files
from tests.workers.crew import changes, result_of


def test_one_approval_is_granted_one_is_denied_and_the_conversation_is_told(crew):
    write_files(crew.workspace, {"build/old/a.o": "", "src/a.c": ""})
    crew.declare(execution_required=True, approve_commands=[f"rm -rf {crew.workspace}/build/*"])
    granted, denied = f"rm -rf {crew.workspace}/build/old", f"rm -rf {crew.workspace}/src"
    crew.model.script(shell(granted), shell(denied), f"Swept the floor.\n{DONE}", "Noted.")

    task = crew.run(task="Clean up")

    assert task["approvals"] == [{"command": granted, "granted": True}, {"command": denied, "granted": False}]
    assert changes(task["artifacts"]) == {"build/old/a.o": "deleted"}
    assert (task["turns"], (crew.workspace / "src/a.c").exists()) == (1, True)
    assert ("denied", denied) in [(e["event"], e["text"]) for e in crew.command("log", task["task_id"])["log"]]

    crew.declare(execution_required=False)
    crew.model.script(DONE)
    crew.run()
    summary = crew.model.said("user")[0]
    assert "Swept the floor." in summary
    assert f"denied: {denied}" in summary


def test_a_second_command_that_hermes_masks_as_a_secret_is_denied(crew):
    crew.hire(execution_required=True, approve_commands=[f"rm -rf {crew.workspace}/build/*"])
    chained = f"rm -rf {crew.workspace}/build/API_KEY=aaaaaaaa;>{crew.workspace}/chained"
    crew.model.script(shell(chained), DONE)

    (approval,) = crew.run("--stateless")["approvals"]

    assert (";" in approval["command"], approval["granted"]) == (False, False)
    assert not (crew.workspace / "chained").exists()


def test_cancelling_stops_the_run(crew):
    crew.hire(execution_required=True)
    crew.model.script(pause := Pause(shell(f"touch {crew.workspace}/late")), DONE)
    running = crew.start()
    pause.wait()
    crew.await_run()

    assert crew.command("cancel", "ada")["status"] == result_of(running)["status"] == "cancelled"

    pause.release()
    assert crew.run()["status"] == "complete"
    assert not (crew.workspace / "late").exists()


@pytest.mark.parametrize(
    ("pattern", "command", "granted"),
    [
        ("rm -rf build/*", "rm -rf build/x/y", True),
        ("git push *", "git push --force origin main", True),
        ("make clean && make", "make clean && make", True),
        ("rm -rf build", "rm -rf build2", False),
        ("rm -rf build/*", "rm -rf build/x src", False),
        ("rm -rf build/*", "rm -rf build/../src", False),
        ("rm -rf build/*", "rm -rf build/x;true", False),
        ("rm -rf build/*", "rm -rf build/$(pwd)", False),
        ("git push *", "git push origin && true", False),
        ("git push *", "git push origin\ntrue", False),
        ("git push *", "git status", False),
        ("go test *", "go test ./...", True),
        ("git push *", "git push --repo=../other", False),
    ],
)
def test_which_commands_a_pattern_grants(pattern, command, granted):
    assert is_approved(command, [pattern]) is granted
