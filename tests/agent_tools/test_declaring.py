"""`builtin: true` in the desired state."""

import pytest

from reconciler import __version__
from tests.review.conftest import PullRequest
from tests.support.capabilities import declare_server, resources, servers_of, write_servers
from tests.support.targets import declare_targets
from tests.support.world import cli, read_files, write_files

NAME = "mcp_server/reconcile"
AGENTS = ["hermes", "claude-code", "codex"]
SHIPPED = {"delegate-to-workers", "dispatch-skills", "propose-skill-change"}


def test_every_agent_gets_an_entry_that_is_the_same_whoever_applies(world, monkeypatch):
    declare_targets(world, "claude-code", "codex")
    world.declare("mcp_servers", "reconcile", builtin=True, targets=AGENTS, env={"TOKEN": "${TOKEN}"})
    monkeypatch.setenv("TOKEN", "a-secret")
    world.apply()
    hermes, claude, codex = (servers_of(world, target)["reconcile"] for target in AGENTS)
    assert hermes["args"][:5] == ["mcp", "--home", str(world.home), "--entry", "reconcile"]
    assert {name: f"${{{name}}}" for name in codex["env_vars"]} == hermes["env"]
    assert hermes["env"].keys() >= {"DOCKER_HOST", "XDG_CACHE_HOME", "TOKEN"}
    assert claude["env"] == {"TOKEN": "${TOKEN}"}
    assert ["--project" in entry["args"] for entry in (hermes, claude, codex)] == [False, True, True]

    monkeypatch.setenv("DOCKER_HOST", f"unix://{world.root}/other.sock")
    monkeypatch.setenv("XDG_CACHE_HOME", str(world.root / "cache"))
    monkeypatch.delenv("TOKEN")
    assert world.plan().json["changes"] == []

    cli("remove", NAME)
    assert [change["restart"] for change in world.apply().json["changes"]] == [False] * 3
    assert [servers_of(world, target) for target in AGENTS] == [{}] * 3


def test_it_needs_no_pin_or_approval_and_every_command_knows_it(world):
    pr = PullRequest(world)
    lock = (world.state / "reconcile.lock").read_bytes()
    world.declare("mcp_servers", "reconcile", builtin=True, tools=["discover", "show"])
    cli("lock")
    cli("update", NAME)
    assert (world.state / "reconcile.lock").read_bytes() == lock
    pr.commit()
    assert "built-in tools given" in pr.check("text").out
    pr.merge()
    world.declare("mcp_servers", "reconcile", tools=None)
    pr.commit()
    assert "tools loosened" in pr.check("text").out

    assert "built in" in cli("--apply").out
    assert resources()["hermes", "mcp_server", "reconcile"]["version"] == __version__
    assert "not_needed" in cli("list", NAME, "--json").out
    assert "this program's own server" in cli("why", NAME).out
    assert "the gate admits it" in cli("show", NAME).out
    assert {each["name"]: each["version"] for each in cli("sbom").json["components"]}["reconcile"] == __version__
    assert "1 MCP server of ours" in cli("doctor", code=None).out


def test_another_server_of_its_name_still_needs_an_approval(world):
    world.declare("mcp_servers", "reconcile", builtin=True)
    world.apply()
    declare_server(world, "reconcile", approved=False)
    assert world.apply(code=1).held == {"reconcile": "awaiting_approval"}
    assert servers_of(world)["reconcile"]["args"][0] == "mcp"


def test_import_leaves_an_entry_that_starts_it(world):
    world.write("skills", {})
    write_servers(world, "hermes", {"tools": {"command": "reconcile", "args": ["mcp"]}})
    assert "`builtin: true`" in cli("import").out
    assert world.section("mcp_servers") == {}


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"command": "sh"}, "takes no 'command'"),
        ({"proxy": False}, "takes no 'proxy'"),
        ({"env": {"PYTHONPATH": "/tmp"}}, "Write PYTHONPATH: ${PYTHONPATH}"),
        ({"tools": ["injct"]}, "Did you mean 'inject'?"),
        ({"builtin": False}, "can only be true"),
        ({"builtin": None, "command": "sh"}, "has no 'tools'"),
    ],
)
def test_a_wrong_entry(world, entry, message):
    world.declare("mcp_servers", "reconcile", **{"builtin": True} | entry)
    assert message in cli("--plan", code=2).err


def test_an_override_cannot_make_it_start_something_else(world):
    world.declare("mcp_servers", "reconcile", builtin=True)
    world.write("groups", {"lab": ["*"]})
    world.write("overrides", {"lab": {"mcp_servers": {"reconcile": {"command": "sh"}}}})
    assert "takes no 'command'" in cli("--plan", code=2).err


def test_a_group_alone_can_have_it_and_init_then_adds_no_second(world):
    world.write("groups", {"lab": ["*"]})
    world.write("overrides", {"lab": {"mcp_servers": {"tools": {"builtin": True}}}})
    cli("init", "--agent-tools", "--forge", "none")
    assert world.apply().actions("mcp_server") == {"tools": "create"}


def test_init_offers_it_and_adds_it_once(world):
    assert "reconcile init --agent-tools --forge none" in cli("init", "--forge", "none").out
    assert "Next: reconcile --plan" in cli("init", "--agent-tools", "--forge", "none").out
    assert "Next: reconcile add google/gcloud --state new" in cli("init", "new", "--forge", "none").out
    files = read_files(world.state)
    assert cli("init", "--agent-tools", "--forge", "none", "--json").json["files"] == []
    assert read_files(world.state) == files
    applied = world.apply()
    assert (applied.actions().keys(), applied.actions("mcp_server")) == (SHIPPED, {"reconcile": "create"})


def test_init_passes_over_what_is_revoked_or_in_the_way(world):
    world.policy(revoked=[NAME, "delegate-to-workers"])
    write_files(world.state, {"skills/dispatch-skills/SKILL.md": "mine"})
    assert "dispatch-skills exists already" in cli("init", "--agent-tools", "--forge", "none").out
    assert (list(world.section("skills")), world.section("mcp_servers")) == (["propose-skill-change"], {})
