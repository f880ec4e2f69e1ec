import json
import re

import pytest

from reconciler.workers.replies import marker
from reconciler.workers.request import MODES
from tests.support.world import cli, snapshot

SECTIONS = ["GOAL", "WORKSPACE", "SCOPE", "CONTEXT", "CONSTRAINTS", "TOOLS", "OUTPUT", "VERIFY", "STOP"]


def prompt(crew, *arguments):
    return crew.command("prompt", "ada", "--task", "Review it", *arguments)["prompt"]


@pytest.mark.parametrize("mode", sorted(MODES.keys() - {"persistent_worker_verify"}))
def test_a_packet_has_every_section_and_printing_it_changes_nothing(offline, monkeypatch, mode):
    monkeypatch.delenv("API_SERVER_KEY")
    offline.hire(skills=["gcloud"], workspace=None, preset="web-research")
    before = snapshot(offline.world.root)
    text = cli("worker", "prompt", "ada", "--task", "Review it", "--mode", mode, "--conversation-new").out
    assert re.findall(r"^([A-Z]+):$", text, re.MULTILINE) == SECTIONS
    assert "gcloud" in text
    assert marker(text) == "continue"
    assert snapshot(offline.world.root) == before


def test_json_and_flags_are_the_same_input_and_flags_win(offline, tmp_path):
    offline.hire(preset="orchestrator")
    fields = {"constraints": "Be brief", "toolsets": ["file", "delegation"], "write_roots": ["reports"]}
    fields |= {"task": "Replaced", "max_workers": 5, "max_workers_reason": "five services", "context": None}
    (tmp_path / "task.json").write_text(json.dumps(fields))
    flags = ["--constraint", "Be brief", "--toolsets", "file,delegation", "--write-root", "reports"]

    text = prompt(offline, "--input", tmp_path / "task.json")

    assert text == prompt(offline, *flags, "--max-workers", 5, "--max-workers-reason", "five services")
    assert f"You may write:\n- {offline.workspace}/reports\n" in text
    assert "at most 5 children at once (five services)" in text


def test_a_task_narrows_by_folder_and_by_preset(offline):
    (offline.workspace / "api").mkdir()
    offline.hire(write_roots=["api/docs", "web"])
    assert f"You may write:\n- {offline.workspace}/api/docs\nYou may list" in prompt(
        offline, "--workspace", "api"
    )
    assert "You may write nothing." in prompt(offline, "--preset", "repo-read")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--write-root", "src"], "widens_rights"),
        (["--write-root", "reports/../src"], "widens_rights"),
        (["--write-root", "reports2"], "widens_rights"),
        (["--write-root", "/"], "widens_rights"),
        (["--write-root", "../work2"], "bad_root"),
        (["--write-root", "reports/link"], "bad_root"),
        (["--read-root", "."], "widens_rights"),
        (["--workspace", ".."], "widens_rights"),
        (["--workspace", "missing"], "bad_workspace"),
        (["--toolsets", "web"], "widens_rights"),
        (["--preset", "orchestrator"], "widens_rights"),
        (["--search-policy", "workspace"], "widens_rights"),
        (["--max-turns", "7"], "widens_rights"),
        (["--conversation", "bobs"], "widens_rights"),
        (["--conversation", "w:x"], "bad_worker"),
        (["--conversation", "a/b"], "bad_worker"),
        (["--session-key", "a\r\nb"], "bad_worker"),
        (["--session-key", "k" * 257], "bad_worker"),
        (["--stateless", "--conversation-new"], "bad_request"),
        (["--max-workers", "4"], "bad_request"),
        (["--context", "x" * 70_000], "bad_request"),
        (["--mode", "adit"], "schema"),
        (["--timeout", "0"], "schema"),
        (["--task", " "], "schema"),
        (["--input", "missing.json"], "bad_request"),
    ],
    ids=lambda value: " ".join(value)[:40] if isinstance(value, list) else value,
)
def test_input_that_is_refused_starts_nothing(offline, arguments, code):
    offline.hire(write_roots=["reports"], read_roots=["src"], search_policy="read_roots")
    offline.hire("bob", conversation="bobs")
    (offline.workspace / "reports").mkdir()
    (offline.workspace / "reports/link").symlink_to("../src")
    error = offline.refusal("run", "ada", "--task", "Go", *arguments)
    assert (error["code"], bool(error["remedy"])) == (code, True)
    assert offline.command("show", "ada")["tasks"] == []


def test_a_firewall_needs_the_session_transport(offline):
    offline.hire(firewall=True, persistent_transport="responses")
    assert offline.refusal("run", "ada", "--task", "Go")["code"] == "bad_worker"


def test_an_unknown_worker_gets_a_suggestion(offline):
    assert "No workers" in cli("worker", "list").out
    offline.hire("auditor", role="Reviews billing")
    assert cli("worker", "list").out.split()[4:] == ["auditor", "idle", "declared", "Reviews", "billing"]
    assert offline.refusal("show", "auditr")["remedy"] == "Did you mean 'auditor'?"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("Done.\r\nGOAL_COMPLETE: true  \r\n", "complete"),
        ("```\ncode\n```\nGOAL_COMPLETE: true", "complete"),
        ("```inline``` code\nGOAL_COMPLETE: true", "complete"),
        ("GOAL_COMPLETE: true\nGOAL_BLOCKED: true", "blocked"),
        ("GOAL_COMPLETE: false", "continue"),
        ("I will write GOAL_COMPLETE: true later", "continue"),
        ("GOAL_COMPLETE: true, nearly", "continue"),
        ("> GOAL_COMPLETE: true", "continue"),
        ('"GOAL_COMPLETE: true"', "continue"),
        ("`GOAL_COMPLETE: true`", "continue"),
        ("    GOAL_COMPLETE: true", "continue"),
        ("```text\nGOAL_COMPLETE: true\n```", "continue"),
        ("~~~\n```\nGOAL_BLOCKED: true\n~~~", "continue"),
        ("````\n```\nGOAL_COMPLETE: true\n```\n````", "continue"),
        ("- ```\n  GOAL_COMPLETE: true\n  ```", "continue"),
        ("```\nGOAL_COMPLETE: true", "continue"),
    ],
)
def test_a_marker_counts_only_on_a_line_of_its_own(reply, verdict):
    assert marker(reply) == verdict
