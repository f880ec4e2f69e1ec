"""Where the audit and the record meet caches, commits, secrets and turns whose answer never came."""

import os
from pathlib import Path

from reconciler.app.worker_resuming import resume_orphans
from reconciler.workers import enforcement, lanes, loop, settling
from reconciler.workers.firewall import fence_path
from reconciler.workers.store import TaskStore
from tests.support.gateway import DONE, Pause, call, eventually
from tests.support.world import git, write_files
from tests.workers.crew import changes

KEY_LINES = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj", "MzEfYyjiWA4R4/M2bS1GB4t7NXp98C3S"]
TOKEN = "ghp_" + "Zq8Lm3Xv7Bn1Kc5Rt9Wy2Hd6Fj4Gs0PaUeIo"


def test_a_stray_folder_is_reverted_with_the_caches_in_it(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(crew.doing("mkdir -p scratch/.pytest_cache; touch scratch/a.py scratch/.pytest_cache/v"))
    violations = crew.run(code=1)["scope_violations"]
    assert [(each["path"], each["reverted"]) for each in violations] == [("scratch", True), ("scratch/a.py", True)]
    assert list(crew.workspace.iterdir()) == []


def test_a_name_that_is_not_utf8_is_audited(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(crew.doing("""name=$(printf 'caf\\351'); mkdir $name; touch $name/$name"""))
    name = os.fsdecode(b"caf\xe9")
    assert changes(crew.run(code=1)["scope_violations"]).keys() == {name, f"{name}/{name}"}
    assert list(crew.workspace.iterdir()) == []


def test_a_commit_in_scope_does_not_hide_that_a_persons_edit_was_unstaged(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.repository({"src/app.py": "print(1)\n", "reports/a.md": "old\n"})
    write_files(crew.workspace, {"src/app.py": "staged\n", "reports/a.md": "staged\n"})
    git(crew.workspace, "add", "--all")
    commit = "git -c user.name=Ada -c user.email=ada@example.com commit --quiet --message Report reports"
    crew.model.script(crew.doing(f"git reset --quiet; {commit}"))
    assert changes(crew.run(code=1)["scope_violations"]) == {"index": "modified"}
    assert git(crew.workspace, "diff", "--cached", "--name-only") == "src/app.py"


def test_no_secret_is_kept_in_calls_the_diff_or_the_log(crew):
    crew.hire()
    key = "\n".join(["-----BEGIN PRIVATE KEY-----", *KEY_LINES, "-----END PRIVATE KEY-----"])
    crew.model.script(
        call("write_file", path=f"{crew.workspace}/deploy", content=f"{key}\n"),
        call("write_file", path=f"{crew.workspace}/prod.env", content="DATABASE=correcthorse\n"),
        call("search_files", pattern=TOKEN, path=str(crew.workspace), password="batterystaple"),
        DONE,
    )
    task = crew.run("--stateless")
    kept = repr([task, crew.command("log", "ada")])
    assert [secret for secret in (*KEY_LINES, "correcthorse", "batterystaple", TOKEN[:20]) if secret in kept] == []
    assert "+++ b/deploy\n" in task["diff"]


def test_bytecode_that_cannot_be_swept_is_a_warning(crew, monkeypatch):
    def refuse(*_):
        raise PermissionError("read-only")

    monkeypatch.setattr(enforcement, "sweep_bytecode", refuse)
    crew.hire()
    assert crew.run()["warnings"] == ["bytecode outside the write roots could not be deleted: read-only"]


def test_a_turn_whose_middle_was_summed_up_is_uncertain(crew):
    crew.hire()
    crew.model.script(f"[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns were compacted.\n{DONE}")
    assert "summed up the middle of turn 1" in crew.run()["uncertain"][0]


def test_a_session_of_one_turn_leaves_no_file_of_the_firewall(crew):
    def change_directory(_messages):
        task_id = TaskStore(crew.home).unfinished_task("ada").id
        fence = Path(fence_path(str(crew.home.root), f"task:{task_id}:1"))
        write_files(fence.parent, {f"{fence.name}.moved": ""})
        return DONE

    crew.hire(execution_required=True)
    crew.model.script(change_directory)
    crew.run("--stateless")
    assert list((crew.home.ours / "firewall").iterdir()) == []


def _left_running(crew, monkeypatch, step, *before):
    """A task that was cancelled in its turn, and whose turn nobody waits for."""
    monkeypatch.setattr(loop, "settle_later", lambda *_: None)
    store, pause = TaskStore(crew.home), Pause(step)

    def cancel(_messages):
        store.ask_to_cancel(store.unfinished_task("ada").id)
        return pause

    crew.model.script(*before, cancel)
    task = crew.run(code=1)
    pause.release()
    return store, task["task_id"]


def test_the_tokens_of_a_turn_that_outlasts_its_answer_are_counted(crew, monkeypatch):
    crew.hire()
    crew.run()
    store, task_id = _left_running(crew, monkeypatch, DONE)
    monkeypatch.setattr(lanes, "REPLAY_SECONDS", 0)
    settling.settle(store, task_id)
    assert crew.command("show", "ada")["current_task"]["usage"]["total_tokens"] == 10


def test_a_task_is_stopping_until_its_status_tells_of_the_violation(crew, monkeypatch):
    crew.hire(write_roots=["reports"])
    store, task_id = _left_running(crew, monkeypatch, crew.doing("touch late"))
    save_turn, statuses = TaskStore.save_turn, []

    def noting_the_status(self, task, turn):
        save_turn(self, task, turn)
        statuses.append((turn.open, self.task(task.id).status))

    monkeypatch.setattr(TaskStore, "save_turn", noting_the_status)
    settling.settle(store, task_id)
    assert statuses == [(False, "scope_violation")]


def test_a_starting_server_audits_the_turns_that_nobody_waits_for(crew, monkeypatch):
    crew.hire()
    _left_running(crew, monkeypatch, DONE)
    assert crew.status() == "stopping"
    resume_orphans(crew.home)
    eventually(lambda: crew.status() == "idle", 20)


def test_a_write_that_a_cancel_reverted_does_not_end_the_task_again(crew, monkeypatch):
    crew.hire(write_roots=["reports"], auto_revert=True)
    _left_running(crew, monkeypatch, DONE, call("write_file", path=f"{crew.workspace}/stray", content="x"))
    crew.model.script(DONE)
    task = crew.command("continue", "ada")
    assert [(each["path"], each["reverted"]) for each in task["scope_violations"]] == [("stray", True)]
