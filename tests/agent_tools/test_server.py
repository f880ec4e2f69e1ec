"""`reconcile mcp`, message by message. Each test shares one server among its cases, since a start takes a second."""

import json
import os
import shlex

import anyio
import mcp
import pytest

from reconciler.model.errors import ReconcilerError
from reconciler.model.server import BUILTIN_TOOLS
from reconciler.servers.builtin.cutting import MOST_BYTES, as_text
from reconciler.servers.builtin.projects import project_of
from reconciler.servers.builtin.tools import INSTRUCTIONS, TOOLS as TABLE
from tests.agent_tools.steps import TOOLS, Agent, declare_host
from tests.support.capabilities import servers_of
from tests.support.containers import eventually
from tests.support.world import cli


def test_a_model_reads_what_is_admitted_and_only_a_person_confirms(world, monkeypatch):
    declare_host(world)
    world.upstream("known").publish("held", "Say héllo.\n" * 4000)
    world.apply()
    monkeypatch.setenv("RECONCILE_STATE", str(world.root / "another"))
    with Agent(world) as agent:
        monkeypatch.delenv("RECONCILE_STATE")
        assert (agent.tools(), agent.welcome["instructions"]) == (TOOLS, INSTRUCTIONS)
        assert agent.use("show", name="known/held")["text"] is None
        assert agent.fault("vet", name="known/held", confirm=True).startswith("usage")
        (held,) = agent.use("vet", name="known/held", task="--confirm", path=None)["results"]
        assert held["status"] == "awaiting_confirmation"
        assert agent.fault("show", name="--home=/").startswith("not_found")
        assert agent.fault("vet", name="a\0b").startswith("usage")

        monkeypatch.delenv("HERMES_HOME")
        cli(*shlex.split(held["confirm_command"])[1:])
        first = agent.use("show", name="held")
        (cut,) = first["cut"]["fields"]
        rest = agent.use("show", name="held", offset=cut["kept"])
        whole = cli("show", "--on-host", "--json", "--home", world.home, "held").json
        assert rest | {"text": first["text"] + rest["text"]} == whole
        followed = agent.use("inject", names=["held"])
        assert (followed["text"][:13], followed["cut"]["fields"][0]["field"]) == ("# Skill: held", "text")
        handed_on = cli("inject", "--json", "--home", world.home, "--name", "held", "--engine", "opencode").json
        assert agent.use("inject", names=["held"], engine="opencode") == handed_on

        cli("revoke", "mcp_server/reconcile", "--reason", "enough")
        world.apply("--home", world.home)
        assert agent.fault("show", name="held").startswith("revoked")


def test_run_stays_in_the_roots_and_ends_when_it_is_cancelled(world, engine, project):
    declare_host(world, tools=["run"])
    world.apply()
    cli("vet", "--name", "boxed/capitals")
    with Agent(world, roots=[project]) as agent:
        assert agent.tools() == ["run"]
        assert "error" in agent.request("tools/call", name="vet", arguments={"name": "boxed/capitals"})
        script = {"name": "capitals", "script": "scripts/echo.sh"}
        assert "outside the agent's roots" in agent.fault("run", **script, project=str(world.root))
        assert "has no script" in agent.fault("run", name="capitals", script="--output=.", args=["scripts/echo.sh"])
        ran = agent.use("run", **script, args=["--home", "--", "", "a b"], stdin="read ")
        assert (ran["exit_code"], ran["stdout"]) == (3, "read [--home][--][][a b]")

        waiting = agent.start("run", name="capitals", script="scripts/wait.sh")
        eventually(engine.containers)
        agent.send(method="notifications/cancelled", params={"requestId": waiting})
        eventually(lambda: not engine.containers())
        assert agent.request("ping")["result"] == {}


def test_no_argument_takes_a_work_directory_out_of_the_roots(world, engine, project, private_home):
    declare_host(world)
    cli("add", "boxed/capitals")
    world.declare("skills", "capitals", sandbox={"workdir": True})
    world.apply()
    with Agent(world, roots=[private_home]) as agent:
        fault = agent.fault("run", name="capitals", script="scripts/echo.sh", args=[f"{project}/notes.txt"])
    assert "cannot be a sandbox's work directory" in fault


def test_a_whole_number_may_have_a_point():
    assert repr(TABLE["discover"].checked({"task": "a", "top": 2.0})["top"]) == "2"


def test_the_newest_protocol_gives_roots_with_a_second_call(world, project):
    declare_host(world, sandbox={"projects": ["~/src"]})
    world.apply()
    entry = servers_of(world)["reconcile"]
    server = mcp.StdioServerParameters(command=entry["command"], args=entry["args"], env=dict(os.environ))

    async def roots(_):
        return mcp.types.ListRootsResult(roots=[mcp.types.Root(uri=project.as_uri())])

    async def call():
        async with mcp.Client(server, list_roots_callback=roots) as client:
            assert client.protocol_version >= "2026-07-28"
            return await client.call_tool("run", {"name": "capitals", "script": "scripts/echo.sh"})

    assert f"{project} is outside policy.sandbox.projects" in anyio.run(call).content[0].text


@pytest.mark.parametrize(
    ("given", "roots", "allowed", "outcome"),
    [
        (None, ["a", "b"], ["/"], "a"),
        ("inner", ["a"], ["/"], "a/inner"),
        ("~/b", ["a", "b"], ["~/"], "b"),
        ("~/b", [], ["~/b"], "b"),
        (None, [], ["/"], "usage"),
        ("a", [], ["/"], "usage"),
        ("a\0", ["a"], ["/"], "usage"),
        ("../b", ["a"], ["/"], "guard"),
        ("link", ["a"], ["/"], "guard"),
        ("~/ab", ["a"], ["/"], "guard"),
        ("~/a/link", [], ["~/a"], "guard"),
        (None, ["a"], [], "guard"),
        ("gone", ["a"], ["/"], "not_found"),
    ],
)
def test_the_project(private_home, given, roots, allowed, outcome):
    for folder in ("a/inner", "b", "ab"):
        (private_home / folder).mkdir(parents=True)
    (private_home / "a/link").symlink_to("../b")
    try:
        found = str(project_of(given, [private_home / root for root in roots], allowed).relative_to(private_home))
    except ReconcilerError as error:
        found = error.code
    assert found == outcome


def test_a_long_answer_stays_json_and_says_what_it_lost():
    answer = {"exit_code": 1, "stdout": "合\n" * 50_000, "stderr": "x" * 50_000 + "why", "written": ["\udc80"] * 9000}
    text = as_text(answer, "Ask for less.")
    kept = json.loads(text)
    assert 0.95 * MOST_BYTES < len(text.encode()) <= MOST_BYTES
    assert (kept["exit_code"], kept["stderr"][-3:], kept["cut"]["remedy"]) == (1, "why", "Ask for less.")
    assert kept["cut"]["fields"] == [
        {"field": field, "kept": len(kept[field]), "of": len(answer[field])}
        for field in ("stdout", "stderr", "written")
    ]


def test_the_desired_state_knows_every_tool_and_no_wording_is_too_long_for_claude_code():
    assert tuple(TABLE) == BUILTIN_TOOLS
    assert max(map(len, [INSTRUCTIONS, *(tool.description for tool in TABLE.values())])) < 2048


def test_a_mistyped_tool():
    assert "Did you mean 'inject'?" in cli("mcp", "--tool", "injct", code=2).err
