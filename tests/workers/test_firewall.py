import pytest

from tests.support.gateway import DONE, Gateway, Pause, call, shell
from tests.support.targets import declare_targets, root_of
from tests.support.world import World, read_files, write_files
from tests.workers.crew import Crew, changes, result_of


@pytest.fixture
def walled(tmp_path, monkeypatch):
    """A crew in the home of a gateway of its own."""
    with Gateway(tmp_path) as gateway:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("HERMES_HOME", str(gateway.home))
        monkeypatch.setenv("API_SERVER_KEY", gateway.key)
        crew = Crew(World(tmp_path), gateway.url, gateway.model)
        yield crew, gateway
        crew.dismiss()


def test_from_apply_to_a_refused_write_and_a_reverted_one(walled):
    crew, gateway = walled
    crew.repository({"src/app.py": "print(1)\n", "secrets/plan.md": "the merger\n"})
    write_files(crew.workspace, {"src/app.py": "a person's edit\n"})
    before = read_files(crew.workspace / "src")
    crew.world.local("house-style", "Write plainly.\n")
    rights = {"write_roots": ["reports"], "read_roots": ["src"], "skills": ["house-style"]}
    crew.declare(firewall=True, auto_revert=True, **rights)

    early = crew.run(code=1)
    assert (early["error"]["remedy"], crew.model.requests) == ("Restart the gateway.", [])
    gateway.restart(HERMES_SAFE_MODE="1")
    assert "safe mode" in crew.run(code=1)["error"]["message"]
    gateway.restart()

    crew.model.script(
        call("write_file", path="src/app.py", content="refused"),
        call("write_file", path=str(crew.world.root / "outside"), content="refused"),
        call("read_file", path="secrets/plan.md"),
        call("skills_list"),
        call("delegate_task", goal="Do it for me"),
        call("skill_view", name="house-style"),
        call("write_file", path="reports/a.md", content="allowed"),
        DONE,
    )
    task = crew.run()
    results = crew.model.said("tool")
    assert ["Refused by the scope firewall" in result for result in results] == [True] * 5 + [False] * 2
    assert "Write plainly." in results[5]
    assert (len(task["refusals"]), changes(task["artifacts"])) == (5, {"reports/a.md": "created"})
    assert not (crew.world.root / "outside").exists()

    crew.model.script(shell("echo worker >> src/app.py; echo fine > reports/b.md"), DONE)
    task = crew.run(code=1)
    assert (task["status"], changes(task["scope_violations"])) == ("scope_violation", {"src/app.py": "modified"})
    assert read_files(crew.workspace / "src") == before
    assert (crew.workspace / "reports/b.md").exists()
    assert list(crew.world.rescued.values()) == [b"a person's edit\nworker\n"]

    _other_conversations_and_cancelled_turns(crew, gateway)
    _a_call_that_the_hook_never_saw_fails_the_task(crew)
    _runs_and_stateless_tasks_are_fenced(crew)


def _a_call_that_the_hook_never_saw_fails_the_task(crew):
    """Hermes cannot hand half an emoji to a hook, and lets the call through."""
    crew.model.script(call("no_such_tool"), call("read_file", path="secrets/plan.md", note="\ud83d"), DONE)
    task = crew.run("--conversation", "surrogate", code=1)
    assert "the merger" in crew.model.said("tool")[-1]
    assert [(each["kind"], each["path"].split()[0]) for each in task["scope_violations"]] == [
        ("tool_call", "read_file")
    ]


def _other_conversations_and_cancelled_turns(crew, gateway):
    theirs, late = crew.world.root / "theirs", crew.workspace / "reports/late"
    pause = Pause(call("write_file", path=str(late), content="x"))
    crew.model.script(pause, call("write_file", path=str(theirs), content="x"), DONE)
    running = crew.start()
    pause.wait()
    gateway.chat("somebody-else", "Write a file")
    assert theirs.exists()

    crew.command("cancel", "ada")
    assert result_of(running)["status"] == "cancelled"
    pause.release()
    assert len(crew.command("continue", "ada")["refusals"]) == 1
    assert not late.exists()


def _runs_and_stateless_tasks_are_fenced(crew):
    refused = call("write_file", path="src/app.py", content="refused")
    crew.model.script(refused, DONE)
    assert len(crew.run("--stateless")["refusals"]) == 1
    crew.declare(firewall=True, execution_required=True)
    crew.model.script(refused, DONE)
    assert len(crew.run()["refusals"]) == 1


def test_a_gateway_of_another_home_is_not_trusted_to_have_the_hook(crew):
    crew.hire(firewall=True)
    assert "not installed" in crew.run(code=1)["error"]["message"]
    crew.declare("bob", firewall=True)
    assert "is not the one of" in crew.run(name="bob", code=1)["error"]["message"]
    assert crew.model.requests == []


def test_a_worker_of_a_profile_is_walled_in_by_that_profiles_gateway(world, monkeypatch):
    gateway = Gateway(world.root)
    gateway.home = root_of(world, "research")
    declare_targets(world, "research")
    with gateway:
        monkeypatch.setenv("API_SERVER_KEY", gateway.key)
        crew = Crew(world, gateway.url, gateway.model)
        crew.declare(firewall=True, write_roots=["reports"], targets=["research"])
        gateway.restart()
        crew.model.script(
            call("write_file", path="app.py", content="refused"),
            call("write_file", path="reports/a.md", content="allowed"),
            DONE,
        )
        crew.run()
    assert read_files(crew.workspace) == {"reports/a.md": b"allowed"}
    assert not (world.home / "config.yaml").exists()
