"""The real agents, given the tools by nothing but an apply."""

import json
import os
import re

from tests.agent_tools.steps import TASK, TOOLS, declare_host
from tests.support.agents import claude_tools, codex, codex_tools
from tests.support.gateway import DONE, Gateway, call
from tests.support.targets import declare_targets
from tests.support.world import cli


def passed_on():
    return {name: os.environ[name] for name in ("DOCKER_HOST", "XDG_CACHE_HOME")}


class AppliedGateway(Gateway):
    """It starts once, after an apply to the configuration that it has just written."""

    def start(self):
        cli("--apply")
        # Hermes passes the server HOME and no GIT_CONFIG_GLOBAL, and this is how Git finds the upstreams.
        (self.root / ".gitconfig").symlink_to(os.environ["GIT_CONFIG_GLOBAL"])
        super().start(**passed_on())


def last_answer(messages):
    """Hermes wraps a tool's text in JSON, and that in a warning."""
    content = messages[-1]["content"]
    wrapped, _ = json.JSONDecoder().raw_decode(content, content.index("{"))
    assert "result" in wrapped, content
    return json.loads(wrapped["result"])


def test_hermes_goes_from_a_task_to_a_file_that_a_sandboxed_script_wrote(world, engine, project):
    def discover(messages):
        assert "refresh" in str(last_answer(messages)["warnings"])
        return call("mcp__reconcile__discover", task=TASK, refresh=True)

    def vet(messages):
        return call("mcp__reconcile__vet", name=last_answer(messages)["candidates"][0]["identifier"], task=TASK)

    def inject(messages):
        (result,) = last_answer(messages)["results"]
        assert (result["status"], result["sandbox_status"]) == ("approved", "ready")
        return call("mcp__reconcile__inject", names=[result["name"]], task=TASK)

    def run(messages):
        injected = last_answer(messages)
        name = injected["skills"][0]["name"]
        script = re.search(r"Run `(\S+) SOURCE DESTINATION`", injected["text"])[1]
        files = {"args": ["notes.txt", "out/notes.txt"], "inputs": ["notes.txt"], "output": "out"}
        return call("mcp__reconcile__run", name=name, script=script, project=str(project), **files)

    declare_host(world)
    with AppliedGateway(world.root) as gateway:
        gateway.model.script(call("mcp__reconcile__discover", task=TASK), discover, vet, inject, run, DONE)
        gateway.chat("capitals", TASK)
        ran = last_answer(gateway.model.requests[-1])
    assert (ran["exit_code"], "out/notes.txt" in str(ran["written"])) == (0, True), ran
    assert (project / "out/notes.txt").read_text() == "BUY MILK\n"
    assert world.plan().json["changes"] == []


def test_claude_code_and_codex_offer_the_tools(world, private_home):
    declare_targets(world, "claude-code", "codex")
    world.declare("mcp_servers", "reconcile", builtin=True, targets=["claude-code", "codex"])
    world.apply()
    codex(private_home, "mcp", "add", "theirs", "--", "/bin/false")  # it saves our entry in its own way
    for tools_of in (claude_tools, codex_tools):
        assert tools_of(private_home, **passed_on()).keys() == {f"reconcile/{tool}" for tool in TOOLS}
    assert world.plan().json["changes"] == []
