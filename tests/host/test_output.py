"""What people and scripts read."""

import shutil
import subprocess
import sys

import pytest

from reconciler.cli.commands import COMMANDS
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, write_files


def test_a_plan_reads_as_a_list_and_a_summary(world, upstream, alpha):
    (alpha / "SKILL.md").write_text("Rewritten.\n")
    world.local("beta")
    plan_id = world.plan("--host", "web-1").json["plan_id"]
    assert cli("--host", "web-1").out.splitlines() == [
        "Plan for web-1 (hermes)",
        "",
        "Skills",
        "  ! alpha  edited on this host (SKILL.md modified); kept in rescue/",
        "      ~ SKILL.md",
        "  + beta   local, 1 file",
        "",
        "A running gateway needs a restart for: 2 skills.",
        "Plan: 1 to create, 1 to repair. Also changed with the skills: 1 vault entry, 1 Curator pin.",
        f"Nothing was changed. To make exactly these changes: --apply --expect {plan_id}",
    ]


def test_an_apply_that_changes_skills_asks_for_a_restart(world, upstream):
    assert "restart" in cli("--apply").out
    assert "restart" not in cli("--apply").out


def test_a_diff_shows_lines_and_obeys_no_escape(world, alpha):
    write_files(alpha, {"references/notes.md": "\x1b[2J\u202eNotes.\n", "odd\x1b]0;name": b"\0"})
    text = cli("--diff").out
    assert "-\\x1b[2J\\u202eNotes." in text
    assert "+Notes." in text
    assert "\x1b" not in text + cli("status").out


def test_status_names_drifted_files(world, alpha):
    (alpha / "references/notes.md").unlink()
    drift = cli("status", "--json", "--exit-code", code=4).json["drift"]
    assert drift == [{"kind": "skill", "name": "alpha", "state": "edited", "files": ["references/notes.md"]}]


@pytest.mark.parametrize("arguments", [["--nope"], ["aply"], ["--plan", "--apply"], ["--apply", "status"], ["add"], []])
def test_an_error_is_one_json_document(world, arguments):
    result = cli(*arguments, "--json", code=2)
    assert result.json["errors"][0]["remedy"]
    assert result.err == ""


def test_a_bug_goes_to_a_log_that_the_message_names(world, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(world.root))
    monkeypatch.setattr("reconciler.app.status.status", lambda *_: 1 / 0)
    result = cli("status", code=70)
    (log,) = world.root.glob("reconcile-*.log")
    assert str(log) in result.err
    assert "ZeroDivisionError" in log.read_text()


WORKER_COMMANDS = [f"worker {verb}" for verb in ("list", "show", "prompt", "run", "continue", "judge", "log", "cancel")]


@pytest.mark.parametrize("command", ["", *COMMANDS, *WORKER_COMMANDS])
def test_every_help_has_an_example(command):
    assert "Example" in cli(*command.split(), "--help").out


def test_a_scripts_own_json_flag_is_not_ours(world):
    assert cli("run", "alpha", "run.sh", "--json", code=2).out == ""


def test_sharing_an_audit_among_processes_changes_no_result(world, private_home):
    for number, body in enumerate(("Say hello.\n", WARN_TEXT, FAIL_TEXT)):
        world.local(f"large-{number}", body, {"notes.md": f"Note {number}.\n" * 30_000})
    shared = cli("audit", world.state, "--jobs", "3", "--json", code=1).json
    shutil.rmtree(private_home / ".cache")
    assert cli("audit", world.state, "--json", code=1).json == shared
    assert [result["verdict"] for result in shared["results"]] == ["PASS", "WARN", "FAIL"]


def test_holds_and_warnings_reach_a_job_that_discards_standard_output(world, alpha):
    def run():
        command = [sys.executable, "-m", "reconciler", "--apply"]
        return subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr

    assert run() == ""
    world.policy(revoked=["alpha", "alpah"])
    errors = run()
    assert "alpha  blocked" in errors
    assert "Did you mean 'alpha'?" in errors


def test_a_change_of_trust_is_shown_in_full(world, alpha):
    sources = [f"git.example/a-team-with-a-long-name-{number}" for number in range(6)]
    world.declare("tiers", "known", sources=sources)
    world.apply()
    world.declare("tiers", "known", sources=[*sources, "git.example/strangers"], sandbox=False)
    text = cli("--plan").out
    assert "git.example/strangers" in text
    assert "sandbox true -> false" in text


def test_status_says_that_a_home_does_not_exist(world):
    assert f"{world.root / 'typo'} does not exist" in cli("status", "--home", world.root / "typo").out
