"""Handing goals to workers through `reconcile mcp`."""

import json
import os

from tests.agent_tools.steps import Agent
from tests.agent_tools.test_real_agents import last_answer
from tests.support.gateway import DONE, Gateway, StandIn, call, shell
from tests.support.targets import declare_targets, root_of
from tests.support.world import cli, read_files, write_files
from tests.workers.crew import Crew, changes

THEIR_HOOK = "hooks: {pre_tool_call: [{command: /bin/true}]}\n"


class Remembering(Gateway):
    """It has the memory tool, and starts after an apply to the configuration that it has just written."""

    def _config(self):
        return super()._config() | {"platform_toolsets": {"api_server": ["terminal", "file", "memory"]}}

    def start(self):
        cli("--apply")
        super().start(**{name: os.environ[name] for name in ("XDG_CACHE_HOME", "HERMES_MANAGED_DIR")})


def tool(name, **arguments):
    return call(f"mcp__reconcile__{name}", **arguments)


def delegate(gateway, session, worker_steps=(), **task):
    """Has the gateway's agent start a task and wait for it. `worker_steps` are for a worker of the same gateway."""
    opening, steps = (
        [shell("echo key=$API_SERVER_KEY."), tool("list_workers"), tool("start_task", **task)],
        [*worker_steps],
    )
    seen = []

    def step(messages):
        if messages[1]["content"].startswith("GOAL:"):
            return steps.pop(0)
        seen[:] = messages
        if opening:
            return opening.pop(0)
        answer = last_answer(messages)
        return tool("wait_for_task", task_id=answer["task_id"]) if "wait_for_task" in answer.get("next", "") else DONE

    gateway.model.script(step)
    gateway.chat(session, "Have a worker do it")
    assert "key=." in json.dumps(seen)
    assert gateway.key not in json.dumps(seen)
    return last_answer(seen)


def test_hermes_hands_goals_to_workers_and_a_profile_keeps_its_memory_apart(world, private_home, monkeypatch):
    home, apart = Remembering(world.root), Remembering(world.root)
    apart.home = root_of(world, "research")
    crew = Crew(world, home.url)
    cli("init", "--agent-tools", "--forge", "none")
    declare_targets(world, "research")
    world.local("house-style", "Write plainly, as words.txt says.\n", {"words.txt": "short words\n"})
    walled = {"endpoint": apart.url, "targets": ["research"], "firewall": True, "write_roots": ["reports"]}
    for name, fields in {"ada": {}, "bob": {}, "eve": walled}.items():
        world.declare("workers", name, **crew.definition(name, **fields))

    with home, apart:
        (apart.home / ".env").write_text(f"API_SERVER_KEY={apart.key}\n")
        remember = call("memory", action="add", target="memory", content="The merger is in May")
        write = call("write_file", path="notes.md", content="notes")
        task = delegate(home, "first", [remember, write, DONE], worker="ada", task="Take notes")
        assert (task["status"], task["result"], changes(task["artifacts"])) == (
            "complete",
            "Done.",
            {"notes.md": "created"},
        )

        monkeypatch.setenv("API_SERVER_KEY", home.key)
        home.model.script(DONE)
        crew.run(name="bob")
        assert "merger is in May" in home.model.said("system")[0]

        read = call("read_file", path=str(world.home / "skills/house-style/words.txt"))
        apart.model.script(read, call("read_file", path=str(home.home / "memories/MEMORY.md")), f"{{}}\n{DONE}")
        task = delegate(home, "second", worker="eve", task="Write", skills=["house-style"], output_format="JSON")
        assert (task["status"], len(task["refusals"])) == ("complete", 1)
        assert "Write plainly" in apart.model.said("user")[0]
        assert "short words" in apart.model.said("tool")[0]
        assert "merger is in May" not in json.dumps(apart.model.requests)

        write_files(private_home / "managed", {"config.yaml": THEIR_HOOK})
        assert "replaces ours" in str(world.plan().json["warnings"])
        apart.stop()
        apart.start()
        monkeypatch.setenv("API_SERVER_KEY", apart.key)
        assert "the managed scope replaces" in crew.run(name="eve", code=1)["error"]["message"]

    for name, content in read_files(world.home).items():
        assert name.endswith(".env") or not any(key.encode() in content for key in (home.key, apart.key)), name


def test_a_model_follows_judges_and_cancels_but_widens_nothing(world, monkeypatch):
    monkeypatch.delenv("API_SERVER_KEY", raising=False)
    with StandIn() as gateway:
        world.declare("mcp_servers", "reconcile", builtin=True)
        Crew(world, gateway.url).declare(write_roots=["reports"], judgment_mode="manager")
        with Agent(world) as agent:
            goal = {"worker": "ada", "task": "--verify-command=true"}
            assert agent.fault("start_task", **goal).startswith("no_key")
            (world.home / ".env").write_text("API_SERVER_KEY=the-key-of-a-stand-in\n")
            assert agent.fault("start_task", **goal, write_roots=["src"]).startswith("widens_rights")
            for field in ("verify_command", "workspace", "timeout", "conversation", "session_key"):
                assert agent.fault("start_task", **goal, **{field: "1"}).startswith("usage")

            task_id = agent.use("start_task", **goal, read_roots=[], queue=True)["task_id"]
            assert "judge_task" in agent.use("wait_for_task", task_id=task_id)["next"]
            agent.use("judge_task", worker="ada", verdict="complete")
            assert agent.use("wait_for_task", task_id=task_id)["status"] == "complete"
            entries = agent.use("task_log", task_id=task_id)["entries"]
            agent.use("continue_task", worker="ada", task_id=task_id, message="Once more")
            assert agent.use("wait_for_task", task_id="ada")["status"] == "awaiting_judgment"
            assert agent.use("task_log", task_id=task_id, offset=entries)["log"][0]["text"] == "Once more"
            assert agent.use("cancel_task", worker="ada")["status"] == "cancelled"
