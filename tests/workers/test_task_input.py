import json
import re

import pytest

from reconciler.hermes.api import Gateway
from reconciler.model.errors import InputError
from reconciler.workers.replies import marker
from reconciler.workers.request import MODES, TaskRequest
from reconciler.workers.roots import scope_for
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
    assert f"You may write:\n- {offline.workspace}/api/docs\nYou may list" in prompt(offline, "--workspace", "api")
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
        (["--write-root", "reports/final/q1"], "widens_rights"),
        (["--write-roots", "reports,src"], "widens_rights"),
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
    roots = {"write_roots": ["reports"], "read_roots": ["src"], "deny_write_roots": ["reports/final"]}
    offline.hire(search_policy="read_roots", **roots)
    offline.hire("bob", conversation="bobs")
    (offline.workspace / "reports").mkdir()
    (offline.workspace / "reports/link").symlink_to("../src")
    error = offline.refusal("run", "ada", "--task", "Go", *arguments)
    assert (error["code"], bool(error["remedy"])) == (code, True)
    assert offline.command("show", "ada")["tasks"] == []


def test_a_worker_that_writes_nothing_is_not_given_repo_edit(offline):
    offline.hire(preset="repo-read")
    assert offline.refusal("run", "ada", "--task", "Go", "--preset", "repo-edit")["code"] == "widens_rights"


@pytest.mark.parametrize(
    ("fields", "asked", "readable"),
    [
        ({"read_roots": ["src"]}, {}, {"src"}),
        ({"read_roots": ["src"]}, {"write_roots": "secrets"}, {"src"}),
        ({"read_roots": ["src"], "write_roots": ["reports"]}, {}, {"src", "reports"}),
        ({}, {"read_roots": "src"}, {"src"}),
        ({}, {"read_roots": "src", "write_roots": "reports"}, {"src", "reports"}),
    ],
)
def test_the_default_write_root_does_not_cancel_the_read_roots(offline, fields, asked, readable):
    request = TaskRequest.from_data({"task": "Go", **asked})
    scope = scope_for(offline.home, offline.hire(**fields), request, ())
    names = ("src", "reports", "secrets")
    assert {name for name in names if scope.may_read(f"{offline.workspace}/{name}/a")} == readable


def test_a_task_cannot_read_more_by_way_of_the_default_write_root(offline):
    offline.hire(read_roots=["src"])
    assert offline.refusal("run", "ada", "--task", "Go", "--read-root", "secrets")["code"] == "widens_rights"


def test_toolsets_may_be_one_text_with_commas():
    assert TaskRequest.from_data({"task": "Go", "toolsets": "terminal, file"}).toolsets == ("terminal", "file")


def test_a_port_that_does_not_exist_starts_nothing(offline):
    with pytest.raises(InputError, match="no port 99999"):
        Gateway.of(offline.hire(endpoint="http://127.0.0.1:99999"))


def test_input_too_deep_to_describe_is_bad_input():
    nested = []
    for _ in range(100_000):
        nested = [nested]
    with pytest.raises(InputError, match="nested too deeply"):
        TaskRequest.from_data({"task": nested})


def test_a_firewall_needs_the_session_transport(offline):
    offline.hire(firewall=True, persistent_transport="responses")
    assert offline.refusal("run", "ada", "--task", "Go")["code"] == "bad_worker"


def test_an_unknown_worker_gets_a_suggestion(offline):
    assert "No workers" in cli("worker", "list").out
    offline.hire("auditor", role="Reviews billing")
    assert cli("worker", "list").out.split()[6:] == ["auditor", "idle", "declared", "-", "Reviews", "billing"]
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
        ("```\n- ```\nGOAL_COMPLETE: true\n```", "continue"),
        ("```\n    ```\nGOAL_COMPLETE: true\n```", "continue"),
        ("1. Run:\n   ```\n   make\n   ```\nGOAL_COMPLETE: true", "complete"),
        ('It says:\n"""\nGOAL_COMPLETE: true\n"""', "continue"),
        ("<pre>\nGOAL_COMPLETE: true\n</pre>", "continue"),
        ("<!--\nGOAL_COMPLETE: true\n-->", "continue"),
        ("<think>\nGOAL_BLOCKED: true\n</think>\nGOAL_COMPLETE: true", "complete"),
        ("<code>make</code> passes.\nGOAL_COMPLETE: true", "complete"),
    ],
)
def test_a_marker_counts_only_on_a_line_of_its_own(reply, verdict):
    assert marker(reply) == verdict
