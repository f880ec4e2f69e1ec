"""All that nobody declared, in every target."""

import hashlib
import json

import pytest
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator

from tests.support.capabilities import (
    config_of,
    declare_persona,
    declare_server,
    job,
    plugin_files,
    resources,
    servers_file,
    write_jobs,
    write_servers,
)
from tests.support.targets import declare_targets, root_of
from tests.support.world import FAIL_TEXT, cli, skill_md, snapshot, write_files

CONFIG = """# Mine.
mcp_servers:
  files: {command: npx, args: [-y, files], env: {TOKEN: hunter-two}}
plugins:
  enabled: [tracker, from-pip]
hooks:
  post_tool_call:
    - command: /opt/log.sh --token hunter-two
"""
HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}


def stock_skill(world, name, body="Say hello.\n"):
    recorded = hashlib.md5(b"SKILL.md" + skill_md(name).encode()).hexdigest()
    write_files(world.skills, {f"{name}/SKILL.md": skill_md(name, body)})
    with open(world.skills / ".bundled_manifest", "a") as manifest:
        manifest.write(f"{name}:{recorded}\n")


@pytest.fixture
def lived_in(world):
    """Only what can be moved."""
    declare_targets(world, "research", "claude-code", "codex")
    files = {"config.yaml": CONFIG, "SOUL.md": "Be loud.\n", "skills/mine/SKILL.md": skill_md("mine", FAIL_TEXT)}
    write_files(
        world.home, files | {"hooks/boot/HOOK.yaml": "events: [gateway:startup]\n", "hooks/boot/handler.py": ""}
    )
    write_files(world.home / "plugins/tracker", plugin_files("tracker", version="2"))
    stock_skill(world, "as-shipped")
    stock_skill(world, "edited", "Say more.\n")
    write_jobs(root_of(world, "research"), job("Daily digest", origin={"platform": "telegram"}))
    for target in ("claude-code", "codex"):
        write_servers(world, target, {"far": {"url": "http://mcp.example.com"}})


def add_what_cannot_be_moved(world):
    (world.home / "profiles/scratch").mkdir()
    settings = HOOKS | {"enabledPlugins": {"review@market": True, "off@market": False}}
    write_files(root_of(world, "claude-code"), {"settings.json": json.dumps(settings)})
    file = servers_file(world, "claude-code")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"projects": {"/srv": {"mcpServers": {"near": {}}}}}))


def test_status_the_metrics_and_the_sbom_list_it_all(world, lived_in):
    add_what_cannot_be_moved(world)
    world.local("alpha")
    last_line = cli("--apply").out.splitlines()[-1]
    assert last_line.endswith(
        "Unmanaged: 2 skills, 3 plugins, 1 profile, 4 MCP servers, 1 persona, 3 hooks, 1 cron job."
    )
    listed = {
        (t, k, name.rpartition(":")[0] or name): (r["managed"], r["owner"], r["verdict"])
        for (t, k, name), r in resources().items()
    }
    assert listed == {
        ("hermes", "skill", "alpha"): (True, "reconciler", "PASS"),
        ("hermes", "skill", "as-shipped"): (True, "stock", "PASS"),
        ("hermes", "skill", "edited"): (False, "stock", "PASS"),
        ("hermes", "skill", "mine"): (False, "person", "FAIL"),
        ("hermes", "plugin", "tracker"): (False, "unknown", "PASS"),
        ("hermes", "plugin", "from-pip"): (False, "unknown", None),
        ("hermes", "mcp_server", "files"): (False, "unknown", "FAIL"),
        ("hermes", "persona", "SOUL.md"): (False, "unknown", "PASS"),
        ("hermes", "hook", "post_tool_call:log.sh"): (False, "unknown", None),
        ("hermes", "hook", "boot"): (False, "unknown", None),
        ("hermes", "profile", "research"): (True, "reconciler", None),
        ("hermes", "profile", "scratch"): (False, "unknown", None),
        ("research", "cron_job", "daily-digest"): (False, "agent", "PASS"),
        ("claude-code", "mcp_server", "far"): (False, "unknown", "WARN"),
        ("claude-code", "mcp_server", "near"): (False, "unknown", None),
        ("claude-code", "plugin", "review@market"): (False, "unknown", None),
        ("claude-code", "hook", "Stop:say"): (False, "unknown", None),
        ("codex", "mcp_server", "far"): (False, "unknown", "WARN"),
    }
    metrics, bill = cli("status", "--format", "prometheus").out, cli("sbom", "--home", world.home).out
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(bill) is None
    assert metrics.count("\nreconciler_resources{") == len(json.loads(bill)["components"]) == len(listed)
    assert 'kind="mcp_server"} 4' in metrics
    assert (
        "hunter-two"
        not in metrics + bill + cli("status").out + cli("status", "--json").out + cli("doctor", code=None).out
    )


def test_report_and_hold_touch_nothing(world, lived_in):
    world.apply()
    before = snapshot(world.home / "plugins") | snapshot(world.home / "hooks") | snapshot(world.skills)
    world.policy(unmanaged="hold")
    result = world.apply(code=1)
    assert (set(result.held.values()), "as-shipped" in result.held, len(result.json["held"])) == (
        {"unmanaged"},
        False,
        11,
    )
    assert cli("status", "--json", code=1).held == result.held
    assert snapshot(world.home / "plugins") | snapshot(world.home / "hooks") | snapshot(world.skills) == before
    assert (world.home / "config.yaml").read_text() == CONFIG


def test_quarantine_keeps_all_that_it_moves_and_holds_what_it_cannot(world, lived_in):
    add_what_cannot_be_moved(world)
    world.policy(unmanaged="quarantine")
    assert list(world.plan(code=1).held.values()).count("guard") > 8
    planned = world.plan("--allow-removals", code=1).json["changes"]
    result = world.apply("--allow-removals", code=1)
    assert result.json["changes"] == planned
    assert sorted(name.partition(":")[0] for name in result.held) == ["Stop", "near", "review@market", "scratch"]
    assert ((world.home / "config.yaml").read_text(), (world.skills / "as-shipped").exists()) == ("# Mine.\n", True)
    kept = b"".join(world.rescued.values()).decode()
    assert all(
        words in kept
        for words in ("hunter-two", "from-pip", "/opt/log.sh", "gateway:startup", "Be loud.", "Say more.", "telegram")
    )
    assert world.apply(code=1).json["changes"] == []


def test_a_rollback_quarantines_nothing(world):
    world.policy(unmanaged="quarantine")
    for name in ("alpha", "beta"):
        world.local(name)
        world.apply()
    write_files(world.home, {"SOUL.md": "Be loud.\n"})
    cli("rollback")
    assert (world.home / "SOUL.md").exists()


def test_a_hook_that_a_setting_declares_and_our_own_are_managed(world):
    world.declare("settings", "ours", values={"hooks.post_tool_call": [{"command": "/opt/log.sh"}]})
    world.declare("workers", "auditor", firewall=True)
    world.policy(unmanaged="quarantine")
    world.apply()
    assert (world.apply().json["changes"], sorted(config_of(world.home)["hooks"])) == (
        [],
        ["post_tool_call", "pre_tool_call"],
    )


def test_a_revoked_one_is_blocked_in_any_profile_and_quarantined_past_the_guard(world, lived_in):
    write_files(world.home, {"profiles/scratch/config.yaml": "mcp_servers: {far: {url: 'https://a.example'}}"})
    world.policy(revoked=["mcp_server/far", "plugin/Tracker"], max_removals=0)
    blocked = {(hold["target"], hold["name"]) for hold in world.apply(code=1).json["held"]}
    assert blocked == {("claude-code", "far"), ("codex", "far"), ("scratch", "far"), ("hermes", "tracker")}
    world.policy(unmanaged="quarantine")
    held = world.apply(code=1).json["held"]
    assert [(hold["target"], hold["name"]) for hold in held if hold["code"] == "blocked"] == [("scratch", "far")]
    assert not (world.home / "plugins/tracker").exists()


@pytest.mark.parametrize("content", ["", '{"a": [1,', "[mcp_servers\n= {", "\xff\x00{"], ids=repr)
@pytest.mark.parametrize("name", ["config.yaml", "jobs.json", ".claude.json", "config.toml"])
def test_a_file_that_does_not_parse_is_never_overwritten_and_delays_nothing_else(world, name, content):
    targets = ["hermes", "claude-code", "codex"]
    declare_targets(world, *targets)
    world.policy(targets=targets, unmanaged="quarantine")
    world.local("alpha")
    declare_server(world, "files")
    declare_persona(world, "ops", "Be calm.\n")
    world.declare("cron_jobs", "standup", schedule="every 1h", prompt="Go.")
    files = {
        file.name: file for file in (*(servers_file(world, each) for each in targets), world.home / "cron/jobs.json")
    }
    if not content and not name.endswith(".json"):
        content = "a: b: c"  # an empty YAML or TOML file is valid
    write_files(files[name].parent, {name: content.encode("latin-1")})
    result = world.apply(code=3)
    (error,) = result.json["errors"]
    assert (error["file"].endswith(name), bool(error["remedy"]), files[name].read_bytes()) == (
        True,
        True,
        content.encode("latin-1"),
    )
    done = [change["kind"] for change in result.json["changes"] if change["kind"] not in ("vault", "pin")]
    assert (len(done), done.count("skill"), done.count("persona")) == (7, 3, 1)
    cli("status", code=3)
