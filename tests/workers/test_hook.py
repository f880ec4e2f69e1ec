import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import yaml

from reconciler.app.doctor.hermes import configuration
from reconciler.hermes.api_replies import Process
from reconciler.hermes.home import Home
from reconciler.hermes.hook import (
    CONSENTS,
    hook_command,
    hook_is_installed,
    install_hook,
    installed_hook,
    remove_hook,
    why_not_loaded,
)
from reconciler.model.errors import InputError, RefusedError
from reconciler.workers.fences import raise_fence
from reconciler.workers.firewall import Fence, fence_path, objection
from reconciler.workers.firewall_check import require_firewall
from reconciler.workers.scope import Scope
from tests.support.world import snapshot, write_files

THEIRS = """\
# mine
hooks:
  pre_tool_call:
  # logs each call
  - command: /bin/true  # keep
    matcher: 'terminal'
model: {default: x}
"""
THEIR_CONSENT = {"event": "pre_tool_call", "command": "/bin/true", "approved_at": "2026-01-01T00:00:00Z"}
TOOLS = ("read_file", "write_file", "patch", "search_files", "terminal", "delegate_task")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "a home")


@pytest.fixture
def work(tmp_path):
    write_files(work := tmp_path.resolve() / "work", {"reports/a": "", "src/b": "", "private/c": ""})
    (work / "reports/link").symlink_to("../private")
    return work


@pytest.fixture
def fence(work):
    reports, src = f"{work}/reports", f"{work}/src"
    scope = Scope(str(work), str(work), (reports,), (src, reports), (f"{reports}/final",))
    return Fence(scope, TOOLS, ("gcloud",))


def ask(home, payload, **variables):
    text = payload if isinstance(payload, str) else json.dumps(payload)
    command, environment = shlex.split(hook_command(home)), {**os.environ, **variables}
    answer = subprocess.run(command, input=text, capture_output=True, text=True, env=environment).stdout
    return json.loads(answer)["action"] if answer else "allow"


def tool_call(tool, session_id="ours", **arguments):
    return {"session_id": session_id, "tool_name": tool, "tool_input": arguments, "cwd": "/"}


@pytest.mark.parametrize("config", [THEIRS, THEIRS.replace("\n", "\r\n"), "# mine\nmodel: {default: x}\n"])
def test_installing_and_removing_leaves_the_rest_as_it_was(home, config):
    write_files(home.root, {"config.yaml": config, CONSENTS: json.dumps({"approvals": [THEIR_CONSENT]})})
    command = hook_command(home)

    install_hook(home, command, Mock())
    assert hook_is_installed(home, command)
    assert "hooks_auto_accept" not in yaml.safe_load(home.config.read_text())
    installed = snapshot(home.root)
    install_hook(home, command, Mock())
    assert snapshot(home.root) == installed

    remove_hook(home, command, Mock())
    assert not hook_is_installed(home, command)
    assert home.config.read_bytes() == config.encode()
    assert json.loads((home.root / CONSENTS).read_text()) == {"approvals": [THEIR_CONSENT]}


def test_a_hook_that_somebody_narrowed_is_installed_again(home):
    command = hook_command(home)
    install_hook(home, command, Mock())
    hooks = [{"command": "/bin/true"}, {"command": command, "matcher": "patch"}]
    home.config.write_text(json.dumps({"hooks": {"pre_tool_call": hooks}}))
    assert not hook_is_installed(home, command)
    install_hook(home, command, Mock())
    assert yaml.safe_load(home.config.read_text())["hooks"]["pre_tool_call"] == [
        {"command": "/bin/true"},
        {"command": command, "timeout": 300},
    ]


def test_unreadable_consents_are_not_overwritten(home):
    write_files(home.root, {CONSENTS: "{broken"})
    with pytest.raises(InputError, match=CONSENTS):
        install_hook(home, hook_command(home), Mock())
    assert (home.root / CONSENTS).read_text() == "{broken"


def start_gateway(home, command, *logs, pid=7):
    """What a start leaves in the home. `logs` are agent.log, agent.log.1 and so on, with a letter for each line."""
    lines = {
        "p": "hermes_cli.plugins: Plugin discovery complete: 53 found, 46 enabled",
        "h": f"agent.shell_hooks: shell hook registered: pre_tool_call -> {command} (matcher=None, timeout=300s)",
        "s": "gateway.run: Starting Hermes Gateway...",
        "c": "gateway.run: Connecting to api_server...",
    }
    for number, log in enumerate(logs):
        text = "".join(f"2026-01-01 00:00:00,000 INFO {lines[letter]}\n" for letter in log)
        write_files(home.root, {f"logs/agent.log.{number}".removesuffix(".0"): text})
    (home.root / "gateway.pid").write_text(json.dumps({"pid": pid}))
    os.utime(home.root / "gateway.pid", (2**32, 2**32))


def test_a_hook_whose_python_is_gone_stops_the_worker(home):
    command = hook_command(home).replace(str(Path(sys.executable).parent), "/gone", 1)
    install_hook(home, command, Mock())
    start_gateway(home, command, "phsc")
    with pytest.raises(RefusedError, match="does not work"):
        require_firewall(home, Process(7))


@pytest.mark.parametrize(
    ("logs", "fault"),
    [
        (["phsc"], None),
        (["hsc"], None),  # 0.13
        (["sphc"], None),
        (["p", "sc", "ph"], None),
        (["phscpsc"], "did not load"),
        (["hscsc"], "did not load"),
        (["phpsc"], "did not load"),  # a chat, before the gateway
        (["pscph"], "did not load"),  # and after it
        (["ph"], "does not show"),
    ],
)
def test_only_the_last_start_is_evidence_of_the_hook(home, logs, fault):
    start_gateway(home, "ours", *logs)
    found = why_not_loaded(home, "ours")
    assert fault in found[0] if fault else found is None


def test_a_log_that_is_turned_down_is_no_evidence(home):
    start_gateway(home, "ours", "phsc")
    home.config.write_text("logging: {level: warning}")
    assert "logging.level" in why_not_loaded(home, "ours")[1]


def test_the_evidence_outlasts_the_log_but_not_the_gateway(home):
    install_hook(home, command := hook_command(home), Mock())
    for log in ("phsc", "p"):
        start_gateway(home, command, log)
        require_firewall(home, Process(7))
    start_gateway(home, command, "psc", pid=8)
    with pytest.raises(RefusedError, match="did not load"):
        require_firewall(home, Process(8))


def hooks_in(root):
    return yaml.safe_load((root / "config.yaml").read_text())["hooks"]["pre_tool_call"]


def test_a_users_fail_closed_is_kept(world, offline):
    offline.declare(firewall=True)
    (entry,) = hooks_in(world.home)
    for edit, actions in (({}, {}), ({"timeout": 1}, {"firewall": "repair"})):
        offline.home.config.write_text(json.dumps({"hooks": {"pre_tool_call": [entry | {"fail_closed": True} | edit]}}))
        assert world.apply().actions("hook") == actions
        assert hooks_in(world.home) == [entry | {"fail_closed": True}]
        assert installed_hook(offline.home)


@pytest.mark.parametrize("unmanaged", ["report", "hold", "quarantine"])
def test_the_hook_of_a_cloned_profile_is_replaced(world, offline, unmanaged):
    world.policy(unmanaged=unmanaged)
    offline.declare(firewall=True)
    clone = Home(world.home / "profiles/clone")
    write_files(clone.root, {"config.yaml": offline.home.config.read_text()})
    assert "replaces the hook of another home" in world.apply("--home", clone.root).out
    assert [entry["command"] for entry in hooks_in(clone.root)] == [hook_command(clone)]
    assert world.plan("--home", clone.root).json["changes"] == []


def test_doctor_names_a_skill_that_is_off_for_one_platform(world):
    world.local("greeter")
    world.apply()
    write_files(world.home, {"config.yaml": "skills: {platform_disabled: {api_server: [greeter], cli: other}}"})
    assert [result for result in map(str, configuration(Home(world.home))) if "greeter on the platform api_" in result]


@pytest.mark.parametrize(
    ("tool", "arguments", "allowed"),
    [
        ("write_file", {"path": "reports/new/deep"}, True),
        ("write_file", {"path": "src/b"}, False),
        ("write_file", {"path": "reports/../src/b"}, False),
        ("write_file", {"path": "reports2/a"}, False),
        ("write_file", {"path": "reports/link/c"}, False),
        ("write_file", {"path": "reports/link/../src/b"}, False),
        ("write_file", {"path": "reports/final/q1"}, False),
        ("write_file", {"path": "~/reports/a"}, False),
        ("patch", {"mode": "patch", "patch": "*** Update File: reports/a\n"}, True),
        ("patch", {"mode": "patch", "patch": "*** Add File: reports/n\n***Delete File: src/b"}, False),
        ("patch", {"mode": "patch", "patch": "*** Move File: reports/a -> src/a"}, False),
        ("read_file", {"path": "src/b"}, True),
        ("read_file", {"path": "reports/a"}, True),
        ("read_file", {"path": "private/c"}, False),
        ("search_files", {"pattern": "x"}, False),
        ("search_files", {"pattern": "x", "path": "src"}, True),
        ("search_files", {"pattern": "*", "target": "files"}, True),
        ("search_files", {"pattern": "*", "target": "files", "path": ".."}, False),
        ("skill_view", {"name": "gcloud"}, True),
        ("skill_view", {"name": "other"}, False),
        ("web_search", {"query": "x"}, False),
        ("delegate_task", {"goal": "x"}, False),
    ],
)
def test_which_calls_pass(fence, work, tool, arguments, allowed):
    assert (objection(fence, tool, arguments, str(work)) is None) is allowed


def test_a_relative_path_is_refused_once_the_shell_may_have_moved(home, fence, work):
    raise_fence(home, "ours", fence)
    relative = tool_call("write_file", path="reports/a")
    assert ask(home, relative, TERMINAL_CWD=str(work)) == "allow"
    assert ask(home, tool_call("terminal", command="ls && cd src")) == "allow"
    assert ask(home, relative, TERMINAL_CWD=str(work)) == "block"
    assert ask(home, tool_call("write_file", path=f"{work}/reports/a")) == "allow"


def test_a_renamed_session_stays_fenced(home, fence):
    raise_fence(home, "ours", fence)
    assert ask(home, {**tool_call("web_search", "compressed"), "extra": {"task_id": "ours"}}) == "block"


def test_the_hook_refuses_on_its_own_errors_and_leaves_others_alone(home, fence):
    raise_fence(home, "ours", fence)
    assert ask(home, "not JSON") == ask(home, tool_call("write_file", path=7)) == "block"
    Path(fence_path(str(home.root), "ours")).write_text("{damaged")
    assert ask(home, tool_call("terminal", command="ls")) == "block"
    assert ask(home, tool_call("write_file", "theirs", path="/anywhere")) == "allow"
