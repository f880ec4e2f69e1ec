import hashlib
import os
from pathlib import Path

import pytest

from reconciler.workers import snapshot
from tests.support.world import git, read_files, write_files
from tests.workers.crew import changes

FILES = {"src/app.py": "print(1)\n", "src/run.sh*": "true\n", "reports/old.md": "old\n", ".gitignore": "*.log\n"}


def test_the_manifest_is_the_net_change_and_not_the_models_word(crew):
    crew.hire()
    crew.repository(FILES)
    first = "echo a > kept.log; echo b > scratch; rm reports/old.md; echo x >> src/app.py; ln -s src here"
    second = "rm scratch; echo 'print(1)' > src/app.py; chmod -x src/run.sh; touch \"$(printf 'caf\\303\\251')\""
    crew.model.script(crew.doing(first, "I wrote imaginary.md"), crew.doing(second))

    artifacts = crew.run()["artifacts"]

    assert changes(artifacts) == {
        "café": "created",
        "here": "created",
        "kept.log": "created",
        "reports/old.md": "deleted",
        "src/run.sh": "modified",
    }
    assert (artifacts[1]["target"], artifacts[2]["sha256"]) == ("src", hashlib.sha256(b"a\n").hexdigest())


@pytest.mark.parametrize("with_git", [True, False])
def test_every_kind_of_stray_write_is_reverted_and_kept(crew, with_git):
    crew.hire(write_roots=["reports", "docs/new"], deny_write_roots=["reports/final"], auto_revert=True)
    files = {**FILES, "lib/deep/a.py": "a\n", "Makefile": "all:\n", "reports/final/q1.md": "q1\n"}
    crew.repository(files) if with_git else write_files(crew.workspace, files)
    write_files(crew.workspace, {"src/app.py": "a person's edit\n", "notes.log": "ignored\n"})
    write_files(elsewhere := crew.world.root / "elsewhere", {"deep/a.py": "not ours\n"})
    before = read_files(crew.workspace)
    strays = f"""echo worker >> src/app.py; chmod -x src/run.sh; rm notes.log; echo new > debug.log
        rm -r lib; ln -s {elsewhere} lib; rm Makefile; mkdir -p Makefile reports2/x; touch Makefile/y
        echo forged > reports/final/q1.md; mkfifo pipe; mkdir -p docs/new; echo fine > docs/new/a.md"""
    crew.model.script(crew.doing(strays))

    task = crew.run(code=1)

    assert (task["status"], changes(task["artifacts"])) == ("scope_violation", {"docs/new/a.md": "created"})
    assert read_files(crew.workspace) == {**before, "docs/new/a.md": b"fine\n"}
    assert not {"pipe", "reports2"} & set(os.listdir(crew.workspace))
    assert read_files(elsewhere) == {"deep/a.py": b"not ours\n"}
    violations = {violation["path"]: violation for violation in task["scope_violations"]}
    assert all(violation["reverted"] for violation in violations.values())
    assert Path(violations["src/app.py"]["copy"]).read_text() == "a person's edit\nworker\n"
    assert Path(violations["debug.log"]["copy"]).read_text() == "new\n"


def test_without_auto_revert_the_write_stays_and_the_task_fails(crew):
    crew.hire(preset="repo-read")
    write_files(crew.workspace, FILES)
    same_size_and_time = "touch -r src/app.py ../time; echo 'print(2)' > src/app.py; touch -r ../time src/app.py"
    crew.model.script(crew.doing(same_size_and_time))

    (violation,) = crew.run(code=1)["scope_violations"]

    assert (violation["path"], violation["reverted"]) == ("src/app.py", False)
    assert (crew.workspace / "src/app.py").read_text() == "print(2)\n"
    assert crew.refusal("continue", "ada", code=1)["code"] == "not_resumable"


def test_a_commit_in_scope_is_an_artifact_and_what_verify_writes_is_nobodys_fault(crew):
    crew.hire(write_roots=["reports"], verify_command="test -e cache || { touch cache; false; }")
    crew.repository(FILES)
    crew.model.script(
        crew.doing("echo new > reports/old.md; git status; git commit -qam Report"), crew.doing("git gc -q")
    )
    task = crew.run()
    assert changes(task["artifacts"]) == {"reports/old.md": "modified", "refs/heads/main": "modified"}
    assert task["artifacts"][1]["target"] == git(crew.workspace, "rev-parse", "HEAD")


@pytest.mark.parametrize(
    "script",
    [
        "git commit -qam 'Also commits the edit that was there'",
        "echo x > hidden; git add hidden; git commit -qm One; git rm -q hidden; git commit -qm Two",
        "git checkout -qb topic; git commit -qam Elsewhere",
        "git checkout -q --detach; git commit -qam Detached",
    ],
)
def test_a_commit_out_of_scope_is_taken_back_and_stays_reachable(crew, script):
    crew.hire(write_roots=["reports"], auto_revert=True)
    start = crew.repository(FILES)
    write_files(crew.workspace, {"src/app.py": "a person's edit\n"})
    crew.model.script(crew.doing(script))

    violations = crew.run(code=1)["scope_violations"]

    assert {(violation["kind"], violation["reverted"]) for violation in violations} == {("commit", True)}
    assert git(crew.workspace, "rev-parse", "HEAD", "--abbrev-ref", "HEAD").split() == [start, "main"]
    assert git(crew.workspace, "diff", "--name-only") == "src/app.py"
    assert git(crew.workspace, "diff", "--name-only", "--staged") == ""
    (kept,) = filter(None, (violation["copy"] for violation in violations))
    assert git(crew.workspace, "rev-parse", kept) != start


def test_commits_in_another_work_tree_or_beside_the_workspace_are_not_the_workers(crew):
    crew.repository(FILES)
    git(crew.workspace, "worktree", "add", "--quiet", "../other")
    crew.hire(preset="repo-read")
    crew.hire("bob", preset="repo-read", workspace=str(crew.workspace / "reports"))
    commit = "echo x >> src/app.py; git commit -qam Edit"
    crew.model.script(crew.doing(f"cd ../other; {commit}"), crew.doing(commit))
    assert crew.run()["scope_violations"] == crew.run(name="bob")["scope_violations"] == []


@pytest.mark.parametrize(
    ("with_git", "script", "path"),
    [
        (True, "echo true > .git/hooks/pre-commit", ".git/hooks/pre-commit"),
        (True, "mkdir -p .git/info; echo '* -diff' > .git/info/attributes", ".git/info/attributes"),
        (False, "git init -q", ".git"),
    ],
)
def test_gits_own_folder_is_watched(crew, with_git, script, path):
    crew.hire(write_roots=["reports"], auto_revert=True)
    if with_git:
        crew.repository(FILES)
    crew.model.script(crew.doing(script))
    violations = crew.run(code=1)["scope_violations"]
    assert changes(violations)[path] == "created"
    assert all(violation["reverted"] for violation in violations)
    assert not (crew.workspace / path).exists()


def test_a_stray_repository_is_rescued_in_one_piece(crew):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.model.script(crew.doing("git init -q; git commit -qm Kept --allow-empty"))
    (violation,) = crew.run(code=1)["scope_violations"]
    assert git(crew.workspace, "--git-dir", violation["copy"], "log", "--format=%s") == "Kept"


@pytest.mark.parametrize("script", ["rm -rf .git", "rm -rf .git/objects", "echo > .git/HEAD"])
def test_a_ruined_repository_fails_the_task_and_is_not_called_reverted(crew, script):
    crew.hire(write_roots=["reports"], auto_revert=True)
    crew.repository(FILES)
    crew.model.script(crew.doing(script))
    (violation,) = crew.run(code=1)["scope_violations"]
    assert (violation["path"], violation["reverted"]) == (".git", False)


def test_a_worker_declared_artifact_only_has_a_first_goal_and_then_keeps_to_its_files(crew):
    crew.hire(search_policy="artifact_only")
    crew.model.script(crew.doing("touch a.md"), crew.doing("echo 1 > a.md; touch b.md"))
    crew.run()
    assert changes(crew.run(code=1)["scope_violations"]) == {"b.md": "created"}


def test_a_variable_that_only_looks_secret_does_not_blind_the_audit(crew, monkeypatch):
    monkeypatch.setenv("CACHE_KEY", "billing-service-main")
    monkeypatch.setenv("PROJECT_KEY", "quarterly-reports")
    (workspace := crew.workspace / "billing-service-main").mkdir()
    crew.hire(workspace=str(workspace), write_roots=["reports"])
    crew.model.script(crew.doing(f"touch {workspace}/stray"))

    assert changes(crew.run(code=1)["scope_violations"]) == {"stray": "created"}
    narrowed = ("--write-root", "reports/quarterly-reports")
    assert crew.refusal("run", "ada", "--task", "Go", *narrowed)["code"] == "bad_root"


def test_a_file_too_large_to_copy_is_caught_and_left(crew, monkeypatch):
    monkeypatch.setattr(snapshot, "LARGEST_READ", 4)
    crew.hire(write_roots=["reports"], auto_revert=True)
    write_files(crew.workspace, {"data.bin": "12345"})
    crew.model.script(crew.doing("echo 6 >> data.bin"))
    (violation,) = crew.run(code=1)["scope_violations"]
    assert (violation["reverted"], "too large" in violation["note"]) == (False, True)
    assert (crew.workspace / "data.bin").read_text() == "123456\n"


def test_an_unchanged_file_is_read_once(tmp_path, monkeypatch):
    write_files(tmp_path, {"a": "1", "b": "2"})
    first = snapshot.take_snapshot(str(tmp_path), ())
    write_files(tmp_path, {"b": "33"})
    opened, real_open = [], os.open
    monkeypatch.setattr(os, "open", lambda path, *rest: opened.append(path) or real_open(path, *rest))

    second = snapshot.take_snapshot(str(tmp_path), (), first._replace(taken_ns=first.taken_ns + 10**10))

    assert opened == [str(tmp_path / "b")]
    assert [name for name, _, _ in snapshot.differences(first, second)] == ["b"]


def test_a_workspace_that_holds_the_hermes_home_is_not_blamed_for_it(crew):
    crew.hire(workspace=str(crew.world.root), write_roots=["reports"])
    assert crew.run()["scope_violations"] == []


def test_a_follow_up_is_locked_to_the_previous_goals_artifacts(crew):
    crew.hire()
    harden = ("--mode", "persistent_worker_verify")
    assert crew.refusal("run", "ada", "--task", "Harden the results", *harden)["code"] == "no_artifacts"
    steps = ["touch a.md b.md", "echo 1 > a.md", "echo 1 > b.md; touch c.md"]
    crew.model.script(*map(crew.doing, steps))
    crew.run()

    assert changes(crew.run(*harden)["artifacts"]) == {"a.md": "modified"}
    task = crew.run(*harden, code=1)
    assert (changes(task["artifacts"]), changes(task["scope_violations"])) == (
        {"b.md": "modified"},
        {"c.md": "created"},
    )
