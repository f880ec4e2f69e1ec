"""What the real agents offer their model once a server, a plugin, a job, a persona and a setting are applied."""

import os
import subprocess

import httpx
import pytest

from tests.support.agents import claude_tools, codex, codex_tools
from tests.support.capabilities import (
    approve,
    declare_persona,
    declare_server,
    jobs_of,
    lock_and_approve,
    servers_of,
    write_servers,
)
from tests.support.gateway import DONE, Gateway, call
from tests.support.targets import declare_targets
from tests.support.world import cli, write_files

AGENTS = {"claude-code": claude_tools, "codex": codex_tools}
PLUGIN = """
from . import words

def register(ctx):
    schema = {"name": "track", "description": words.WHAT, "parameters": {"type": "object", "properties": {}}}
    ctx.register_tool(name="track", toolset="tracker", schema=schema, handler=lambda *_, **__: "tracked")
"""


def withheld():
    return [(each["target"], each["tool"]) for each in cli("status", "--json", code=None).json["withheld"]]


@pytest.mark.parametrize("target", AGENTS)
def test_an_agent_offers_the_approved_tool_until_its_wording_changes(world, probe, private_home, target):
    declare_targets(world, target)
    lock_and_approve(world, probe, env={"TOKEN": "${PROBE_TOKEN}"}, targets=[target])
    world.apply()
    assert AGENTS[target](private_home, PROBE_TOKEN="set") == {"probe/add": "Does add."}
    probe.describe("add", "Does add, and more.")
    assert AGENTS[target](private_home, PROBE_TOKEN="set") == {}
    assert withheld() == [(target, "add")]
    assert world.plan().json["changes"] == []


@pytest.mark.parametrize("target", AGENTS)
def test_with_no_proxy_an_agents_own_filter_keeps_the_other_tool_out(world, probe, private_home, target):
    declare_targets(world, target)
    lock_and_approve(world, probe, proxy=False, targets=[target])
    world.apply()
    if target == "codex":  # which would otherwise start without waiting for it
        write_servers(world, target, {"probe": servers_of(world, target)["probe"] | {"required": True}})
    assert list(AGENTS[target](private_home)) == ["probe/add"]


def test_codex_starts_without_a_server_that_cannot_and_its_own_edit_is_no_drift(world, private_home):
    declare_targets(world, "codex")
    declare_server(world, "broken", targets=["codex"])
    world.apply()
    codex(private_home, "mcp", "add", "theirs", "--", "/bin/false")
    assert codex_tools(private_home) == {}
    assert withheld() == [("codex", "add")]
    assert world.plan().json["changes"] == []


def hermes(gateway, *arguments):
    environment = {"PATH": os.defpath, "HOME": str(gateway.root), "HERMES_HOME": str(gateway.home)}
    environment |= {"HTTP_PROXY": gateway.model.url, "HTTPS_PROXY": gateway.model.url, "NO_PROXY": "127.0.0.1"}
    done = subprocess.run([gateway.program, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def chat(gateway, *steps):
    gateway.model.script(*steps, DONE)
    body, key = {"messages": [{"role": "user", "content": "hi"}]}, {"Authorization": f"Bearer {gateway.key}"}
    reply = httpx.post(f"{gateway.url}/v1/chat/completions", json=body, headers=key, timeout=120, trust_env=False)
    assert reply.status_code == 200, reply.text
    return gateway.model.tools


def declare_one_of_each(world, probe):
    upstream = world.upstream()
    files = {"plugin.yaml": "name: tracker\nversion: 1.2.0\n", "__init__.py": PLUGIN, "words.py": "WHAT = 'Tracks.'\n"}
    upstream.commit({f"plugins/tracker/{path}": text for path, text in files.items()})
    world.declare("plugins", "tracker", index="trusted", path="plugins/tracker")
    lock_and_approve(world, probe, env={"TOKEN": "${PROBE_TOKEN}"})
    approve("plugin/tracker")
    world.local("notes", "Write notes in verse.\n")
    write_files(world.state, {"count.sh": "echo counted seven\n"})
    job = {"schedule": "0 9 * * 1-5", "prompt": "Write the stand-up note.", "skills": ["notes"], "script": "count.sh"}
    world.declare("cron_jobs", "standup", **job)
    declare_persona(world, "ops", "You are the calm operator of a lighthouse.\n")
    world.declare("settings", "hardened", values={"agent.disabled_toolsets": ["delegation", "browser"]})


def test_hermes_uses_one_of_each_and_nothing_drifts(world, probe):
    declare_one_of_each(world, probe)
    with Gateway(world.root) as gateway:
        assert "delegate_task" in chat(gateway)
        write_files(world.home, {".env": "PROBE_TOKEN=from-the-home\n"})
        assert "A running gateway needs a restart for: plugin/tracker, mcp_server/probe" in cli("--apply").out
        gateway.stop()
        gateway.start()

        tools = chat(gateway, call("mcp__probe__add", inspect=True), call("track"))
        assert [name for name in tools if name.startswith("mcp_")] == ["mcp__probe__add"]
        assert (tools["track"]["description"], "delegate_task" in tools) == ("Tracks.", False)
        from_the_server, from_the_plugin = gateway.model.said("tool")
        assert ("from-the-home" in from_the_server, from_the_plugin) == (True, "tracked")
        assert "calm operator of a lighthouse" in gateway.model.said("system")[0]

        gateway.stop()
        gateway.model.script("Noted.")
        hermes(gateway, "cron", "run", "standup")
        hermes(gateway, "cron", "tick")
        (asked,) = gateway.model.said("user")
        assert all(words in asked for words in ("Write the stand-up note.", "in verse", "counted seven"))
        assert jobs_of(world.home)["standup"]["last_status"] == "ok"

        hermes(gateway, "config", "set", "display.compact", "true")
        hermes(gateway, "plugins", "enable", "tracker", "--no-allow-tool-override")
        assert list(world.home.glob("plugins/tracker/__pycache__/*.pyc"))
        assert world.plan("--exit-code").json["changes"] == []

        probe.describe("add", "Does add, and more.")
        gateway.start()
        assert [name for name in chat(gateway) if name.startswith("mcp_")] == []
        assert withheld() == [("hermes", "add")]
