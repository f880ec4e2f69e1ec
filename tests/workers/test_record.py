"""What the audit ignores and what it adds, and the record that a task keeps, on the real gateway."""

import sqlite3
import sys
from contextlib import closing

import pytest

from reconciler.hermes.api import Gateway
from reconciler.hermes.sessions import RecordedCall
from reconciler.workers.claims import claim_workspace
from reconciler.workers.scope import Scope
from reconciler.workers.tool_calls import stray_writes
from tests.support.gateway import DONE, Pause, StandIn, _StandInHandler, call, eventually, shell
from tests.support.llm import Response, ScriptedModel, completion
from tests.support.world import git, read_files, write_files
from tests.workers.crew import changes, result_of

FILES = {
    "src/app.py": "print(1)\n",
    "tests/__init__.py": "",
    "tests/test_app.py": "import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\n",
    "reports/old.md": "old\n",
    ".gitignore": "",
}


def test_caches_are_ignored_and_listed_and_stray_bytecode_is_swept(crew):
    crew.hire(write_roots=["reports", ".gitignore"], scope_ignore=["*.log"])
    crew.repository(FILES)
    script = "mkdir -p .pytest_cache/v logs; touch .pytest_cache/v/a logs/run.log"
    crew.model.script(shell(f"cd {crew.workspace}; {sys.executable} -m unittest; {script}"), DONE)
    task = crew.run()
    assert (task["ignored"], task["artifacts"]) == ([".pytest_cache", "logs", "tests/__pycache__"], [])
    assert not (crew.workspace / "tests/__pycache__").exists()

    script = "echo '*.py' > .gitignore; mkdir src/__pycache__; touch src/new.py src/__pycache__/x.py src/app.pyc"
    crew.model.script(crew.doing(f"{script}; ln -s src .mypy_cache"))
    strays = {"src/new.py", "src/__pycache__", "src/__pycache__/x.py", "src/app.pyc", ".mypy_cache"}
    assert changes(crew.run(code=1)["scope_violations"]).keys() == strays


def test_a_reverted_violation_is_continued_and_another_ends_it_again(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(crew.doing("touch stray"))
    assert crew.run(code=1)["status"] == "scope_violation"
    assert crew.command("continue", "ada", code=1)["status"] == "scope_violation"
    crew.model.script(DONE)
    assert crew.command("continue", "ada")["status"] == "complete"
    assert "stray" in crew.model.said("user")[-1]


def test_a_file_tools_write_elsewhere_is_a_violation_also_by_a_delegated_agent(crew):
    theirs = crew.world.root / "other-project"
    write_files(theirs, {"a.txt": "theirs"})
    crew.hire(preset=None, workspace=None)
    crew.model.script(
        call("write_file", path=f"{theirs}/a.txt", content="x"),
        call("write_file", path="/proc/none/b.txt", content="it fails, so nothing is written"),
        call("delegate_task", goal="Help"),
        call("write_file", path=f"{theirs}/b.txt", content="x"),
        "The child is done.",
        DONE,
    )
    task = crew.run(code=1)
    assert changes(task["scope_violations"]).keys() == {f"{theirs}/a.txt", f"{theirs}/b.txt"}
    assert (task["usage"]["total_tokens"], len(crew.model.requests)) == (60, 6)
    assert crew.refusal("continue", "ada", code=1)["code"] == "not_resumable"


def test_the_record_has_calls_a_diff_and_what_was_only_claimed(crew, gateway):
    crew.hire()
    crew.repository(FILES)
    pause = Pause(f"RESULT: I updated `src/app.py`.\nCHANGES:\n- reports/old.md, from data.csv\n- docs/new.md\n{DONE}")
    crew.model.script(
        call("write_file", path=f"{crew.workspace}/reports/old.md", content="new\n" + "word " * 999 + "\n"),
        shell(f"echo {gateway.key} | tee {crew.workspace}/a.pem; false"),
        pause,
    )
    running = crew.start()
    pause.wait()
    eventually(lambda: [entry["event"] for entry in crew.command("log", "ada")["log"]].count("tool") == 2)
    pause.release()
    task = result_of(running)

    written, ran = task["tool_calls"]
    assert (written["turn"], written["tool"], written["ok"], len(written["arguments"]["content"])) == (
        1,
        "write_file",
        True,
        400,
    )
    assert (ran["ok"], ran["arguments"]["command"].startswith("echo [redacted] |")) == (False, True)
    assert "--- a/reports/old.md\n+++ b/reports/old.md\n@@ -1 +1,2 @@\n-old\n+new\n" in task["diff"]
    assert "+++ b/a.pem\n\\ created, and not shown" in task["diff"]
    assert "the audit did not find: docs/new.md, src/app.py." in "".join(task["uncertain"])
    assert [entry["event"] for entry in crew.command("log", "ada")["log"]].count("tool") == 2
    assert not [path for path in read_files(crew.home.ours) if "/copies/" in path]


@pytest.mark.parametrize(
    ("script", "path"),
    [
        ("echo bad > src/app.py; git add src/app.py; echo 'print(1)' > src/app.py", "index"),
        ("git restore --staged tests", "index"),
        ("echo bad > src/app.py; git stash --quiet -- src", "refs/stash"),
        ("git stash drop --quiet", "refs/stash"),
    ],
)
def test_what_is_only_staged_or_stashed_is_audited_and_reverted(crew, script, path):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.repository(FILES)
    write_files(crew.workspace, {"src/app.py": "a person's stash\n"})
    git(crew.workspace, "stash")
    write_files(crew.workspace, {"tests/__init__.py": "# a person's staged edit\n"})
    git(crew.workspace, "add", "tests")

    def held():
        return git(crew.workspace, "ls-files", "--stage"), git(crew.workspace, "stash", "list", "--format=%H")

    before = held()
    crew.model.script(crew.doing(script))
    assert [(each["path"], each["reverted"]) for each in crew.run(code=1)["scope_violations"]] == [(path, True)]
    assert held() == before


def test_the_judge_counts_and_tokens_end_a_goal(crew, monkeypatch):
    def not_done(request):
        body = completion(content=request.answer(done=False, reason="More.")).body
        return Response(200, body | {"usage": {"prompt_tokens": 15, "completion_tokens": 5}})

    crew.hire(completion_mode="judge", max_tokens=50)
    with ScriptedModel(not_done) as judge:
        judge.configure(monkeypatch)
        task = crew.run(code=1)
        assert (task["status"], task["turns"], task["usage"]["total_tokens"]) == ("budget_exhausted", 2, 60)
        assert crew.command("continue", "ada", code=1)["turns"] == 4


def test_money_is_what_hermes_records_for_the_turn(crew, gateway):
    worker = crew.hire()

    def spend(_messages):
        statement = "UPDATE sessions SET estimated_cost_usd = coalesce(estimated_cost_usd, 0) + 0.25 WHERE id = ?"
        with closing(sqlite3.connect(gateway.home / "state.db", timeout=30)) as database, database:
            database.execute(statement, [worker.conversation])  # it knows no price of the scripted model
        return DONE

    assert crew.run()["cost_usd"] is None
    crew.model.script(spend)
    assert [crew.run()["cost_usd"] for _ in range(2)] == [0.25, 0.25]


def test_a_cancelled_turn_shows_as_stopping_and_is_audited_when_it_ends(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(pause := Pause(crew.doing("touch late")))
    running = crew.start()
    pause.wait()
    crew.command("cancel", "ada")
    assert (result_of(running)["status"], crew.status()) == ("cancelled", "stopping")
    pause.release()
    eventually(lambda: crew.command("show", "ada")["current_task"]["status"] == "scope_violation")
    assert (crew.status(), list(crew.workspace.iterdir())) == ("idle", [])


def test_a_claim_holds_whatever_the_cache(monkeypatch, tmp_path):
    with claim_workspace("/a", only_reads=False):
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        assert claim_workspace("/a", only_reads=False) is None


def test_a_transcript_in_pages_is_read_back_to_the_turns_start(offline, monkeypatch):
    said = [{"id": number, "role": "user", "content": f"<{number}>", "timestamp": 1} for number in range(1300)]

    def page(handler):
        offset = int(handler.path.partition("offset=")[2] or 0)
        handler._send({"data": said[: len(said) - offset][-500:]})

    monkeypatch.setattr(_StandInHandler, "do_GET", page)
    with StandIn() as server:
        gateway = Gateway.of(offline.hire(endpoint=server.url))
        assert [each.id for each in gateway.transcript("s", "<400>").messages] == list(range(300, 1300))
        assert len(gateway.transcript("s").messages) == 1300


def test_a_path_in_a_container_is_no_write_on_this_machine(tmp_path):
    paths = [str(tmp_path / "here.txt"), str(tmp_path / "only-in-the-container/a.txt")]
    wrote = RecordedCall("1", "patch", {}, {"files_modified": paths}, started=True)
    assert list(stray_writes([wrote], Scope(), ())) == paths[:1]
