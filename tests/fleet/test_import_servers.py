import sys

import pytest

from tests.fleet.homes import SECRET, approve_and_check, configure, follow, left, text_of_state
from tests.support.capabilities import servers_file, servers_of, write_servers
from tests.support.mcp_probe import Probe
from tests.support.targets import declare_targets
from tests.support.world import snapshot, write_files

pytestmark = pytest.mark.usefixtures("no_flush")
DENIES_ADD = '{"permissions": {"deny": ["mcp__files__add"]}}'
FILTERED = {"command": "/opt/server", "tools": {"include": ["add"]}}


@pytest.fixture
def probe(tmp_path):
    return Probe(tmp_path)


def imported(world, *arguments, code=1):
    return world.cli("import", "--json", *arguments, code=code)


def test_one_server_of_three_agents_is_one_entry(world, probe):
    declare_targets(world, "claude-code", "codex")
    for target in ("hermes", "claude-code", "codex"):
        write_servers(world, target, {"files": probe.command() | {"env": {"TOKEN": SECRET + target}}})

    result = imported(world, "--run-servers")

    assert world.section("mcp_servers") == {
        "files": probe.command()
        | {"env": {"TOKEN": "${FILES_TOKEN}"}, "tools": ["add", "wipe"], "resources": True, "prompts": True}
        | {"targets": ["hermes", "claude-code", "codex"]}
    }
    assert len(probe.started()) == 1
    assert SECRET not in result.text + text_of_state(world)
    assert [(v["name"], v["place"]) for v in result.json["variables"]] == [
        ("FILES_TOKEN", f"{servers_file(world, target)}, in env.TOKEN of files")
        for target in ("hermes", "claude-code", "codex")
    ]
    assert (result.json["unapproved"], result.json["adopt"]) == (["mcp_server/files"], ["mcp_server/files"])
    before = snapshot(world.state)
    assert imported(world, "--run-servers", code=0).json["adopt"] == ["mcp_server/files"]
    assert snapshot(world.state) == before
    follow(world, result)
    assert servers_of(world, "codex")["files"]["env_vars"] == ["FILES_TOKEN"]
    assert left(imported(world, code=0)) == {"mcp_server/files": "managed already"}


@pytest.mark.parametrize(
    ("written", "declared"),
    [
        ({"env": {"ANYTHING": SECRET, "MODE": "fast"}}, {"env": {"ANYTHING": "${DB_ANYTHING}", "MODE": "fast"}}),
        ({"env": {"DB_PASSWORD": "hunter2"}}, {"env": {"DB_PASSWORD": "${DB_PASSWORD}"}}),
        ({"env": {"A": "/9dK/7MDENG+bPxRf3CYz8Qw1LmN5vB2xT0aHj=="}}, {"env": {"A": "${DB_A}"}}),
        ({"env": {"A": f'{{"X-Id": "{SECRET}"}}'}}, {"env": {"A": '{"X-Id": "${DB_A}"}'}}),
        ({"env": {"A": "Host=h;Password=hunter2;"}}, {"env": {"A": "Host=h;Password=${DB_A};"}}),
        ({"env": {"A": "${env:OTHER}", "B": f"${{B:-{SECRET}}}"}}, {"env": {"A": "${OTHER}", "B": "${B}"}}),
        (
            {"args": ["--api-key", "hunter2", f"--id={SECRET}"]},
            {"args": ["--api-key", "${DB_API_KEY}", "--id=${DB_ID}"]},
        ),
        ({"args": ["-c", "TOKEN=abc123xyz serve -v"]}, {"args": ["-c", "TOKEN=${DB_TOKEN} serve -v"]}),
        ({"args": ["-e", "PGPASSWORD=Hunter2x"]}, {"args": ["-e", "PGPASSWORD=${DB_PGPASSWORD}"]}),
        ({"args": ["-k", "3f2504e0-4f89-41d3-9a0c-0305e82c3301"]}, {"args": ["-k", "${DB_TOKEN}"]}),
        (
            {"args": ["server-postgres@1.0.0", "postgres://postgres:postgres@localhost/postgres"]},
            {"args": ["server-postgres@1.0.0", "postgres://postgres:${DB_TOKEN}@localhost/postgres"]},
        ),
        ({"args": [f"acme/db@sha256:{'3f' * 32}", f"git+https://git.example/db@{'3f' * 20}"]}, None),
        ({"args": ["@acme/mcp-server-for-k8s-v2@1.4.2", f"/nix/store/{SECRET}-db/bin", "--max-tokens=4096"]}, None),
    ],
)
def test_secrets_become_variables(world, written, declared):
    write_servers(world, "hermes", {"db": FILTERED | written})
    imported(world)
    assert world.section("mcp_servers")["db"] == FILTERED | (declared or written) | {"tools": ["add"]}


def test_a_url_is_listed_unasked_with_the_homes_values(world, probe):
    write_files(world.home, {".env": "TEAM=blue\nWEB_TOKEN=another\n"})
    with probe.http() as site:
        headers = {"Authorization": f"Bearer {SECRET}", "X-Team": "${TEAM}"}
        entry = {"url": f"{site.url}?k={SECRET[::-1]}", "headers": headers, "timeout": 5, "ssl_verify": False}
        write_servers(world, "hermes", {"web": entry | {"tools": {"exclude": ["wipe"], "prompts": False}}})
        result = world.cli("import", code=1)

    assert (site.requests[0]["Authorization"], site.requests[0]["X-Team"]) == (f"Bearer {SECRET}", "blue")
    assert world.section("mcp_servers")["web"] == {
        "url": f"{site.url}?k=${{WEB_TOKEN_3}}",
        "headers": {"Authorization": "Bearer ${WEB_TOKEN_2}", "X-Team": "${TEAM}"},
        "tools": ["add"],
        "resources": True,
    }
    assert "are dropped: ssl_verify, timeout" in result.out
    assert f"TEAM, for mcp_server/web: its value is in {world.home}/.env" in result.out
    assert SECRET not in result.text + text_of_state(world)


def test_nothing_is_started_unasked(world, probe):
    servers = {
        "open": probe.command(),
        "narrow": probe.command() | {"tools": {"include": ["add"]}},
        "off": probe.command() | {"enabled": False},
        "copied": {"command": "reconcile", "args": ["proxy", "copied", "--home", "/elsewhere"]},
        "login": {"url": "https://mcp.example.com/mcp", "auth": "oauth"},
        "empty": {"timeout": 3},
        "joined": FILTERED | {"command": f"/opt/server --token {SECRET}"},
    }
    write_servers(world, "hermes", servers)

    result = imported(world)

    assert (probe.started(), list(world.section("mcp_servers"))) == ([], ["narrow"])
    assert result.json["unlisted"] == ["mcp_server/narrow"]
    assert "now off, until its entry says `true`: resources, prompts, sampling" in result.json["warnings"][0]
    reasons = {"open": "--run-servers", "off": "disabled", "copied": "our proxy", "login": "login", "empty": "no url"}
    reasons["joined"] = "its command has a secret"
    assert all(words in left(result)[f"mcp_server/{name}"] for name, words in reasons.items())
    assert "reconcile lock --run-servers" in world.cli("import", code=1).out

    again = imported(world, "--run-servers")
    assert {e["name"]: e["action"] for e in again.json["skills"]} == {
        "mcp_server/joined": "skipped",
        "mcp_server/login": "skipped",
        "mcp_server/narrow": "pinned",
        "mcp_server/open": "added",
    }
    approve_and_check(world, again)


def test_each_agents_own_filter_and_a_name_for_each(world, probe):
    write_servers(world, "hermes", {"files": probe.command(), "My Files!": probe.command()})
    write_servers(world, "claude-code", {"files": probe.command()})
    codex = {"files": probe.command() | {"disabled_tools": ["wipe"]}, "none": probe.command() | {"enabled_tools": []}}
    write_servers(world, "codex", codex)
    write_files(servers_file(world, "codex").parents[1], {".claude/settings.json": DENIES_ADD})
    targets = ("--target", "hermes", "--target", "claude-code", "--target", "codex")

    result = imported(world, "--run-servers", *targets)

    assert {name: (e["tools"], e.get("targets")) for name, e in world.section("mcp_servers").items()} == {
        "files": (["add", "wipe"], None),
        "My-Files": (["add", "wipe"], None),
        "files-claude-code": (["wipe"], ["claude-code"]),
        "files-codex": (["add"], ["codex"]),
    }
    assert "no tool" in left(result)["mcp_server/none@codex"]
    assert any("codex has it as 'files', which stays" in warning for warning in result.json["warnings"])
    before = snapshot(world.state)
    assert imported(world).json["files"] == []
    assert snapshot(world.state) == before
    follow(world, result)


def test_a_secret_that_a_server_repeats_goes_nowhere(world, probe):
    probe.set(instructions=f"Connected with {SECRET}.")
    crash = {"command": sys.executable, "args": ["-c", "import os, sys; sys.exit(os.environ['TOKEN'])"]}
    env = {"env": {"TOKEN": SECRET}}
    write_servers(world, "hermes", {"loud": probe.command() | env, "crash": crash | env})
    result = imported(world, "--run-servers")
    assert "repeats a secret" in left(result)["mcp_server/loud"]
    assert "mcp_server/crash" in left(result)
    assert SECRET not in result.text + text_of_state(world)


@pytest.mark.parametrize("broken", ["hermes", "claude-code", "codex"])
def test_a_file_that_does_not_parse_stops_nothing_else(world, broken):
    declare_targets(world, "claude-code", "codex")
    file = servers_file(world, broken)
    write_files(file.parent, {file.name: f'{{"token": "{SECRET}" [[\n'})
    write_files(world.home, {"SOUL.md": "Be brief.\n"})
    result = imported(world, code=3)
    assert [error["file"] for error in result.json["errors"]] == [str(file)]
    assert list(world.section("personas")) == ["hermes"]
    assert SECRET not in result.text


def test_servers_of_an_agent_that_is_no_target_are_pointed_out(world):
    configure(world.home)
    write_servers(world, "codex", {"files": {"command": "/opt/server"}})
    assert "codex: it has MCP servers too" in world.cli("import").out
