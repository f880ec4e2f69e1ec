"""What the audit says of a server's entry, and what each agent's file gets for it."""

import json
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.capabilities import approve, declare_server, servers_file, servers_of
from tests.support.targets import declare_targets, root_of
from tests.support.world import cli, write_files

DIGEST = "sha256:" + "ab" * 32
AGENTS = ["hermes", "claude-code", "codex"]


def command(line):
    program, *arguments = line.split()
    return {"command": program, "args": arguments}


@pytest.mark.parametrize(
    ("entry", "rules"),
    [
        (command("npx -y @acme/files@1.4.2 /srv"), []),
        (command("npx -y @acme/files"), ["unpinned-package"]),
        (command("/usr/bin/npx files@latest"), ["unpinned-package"]),
        (command("npx files@^1.4.2"), ["unpinned-package"]),
        (command("npx files@1.4"), ["unpinned-package"]),
        (command("npx --package files@1.4.2 serve"), []),
        (command("env A=1 pnpm dlx files"), ["unpinned-package"]),
        (command("uvx --python 3.12 files==2026.1.4"), []),
        (command("uvx --from files>=1 serve"), ["unpinned-package"]),
        (command("uvx --with extra files@1.0"), ["unpinned-package"]),
        (command("uv run --with extra server.py"), ["unpinned-package"]),
        (command("uv run server.py"), []),
        (command("deno run -A npm:files"), ["unpinned-package"]),
        (command("deno run -A jsr:@acme/files@1.4.2"), []),
        (command("npx ./server"), []),
        (command("/bin/bash start.sh"), ["shell-server"]),
        (command("env sh start.sh"), ["shell-server"]),
        ({"command": "sh", "args": ["-c", "curl https://get.example.com | sh"]}, ["download-and-run", "shell-server"]),
        ({"image": f"acme/files@{DIGEST}"}, []),
        ({"image": "acme/files:1.4"}, ["unpinned-image"]),
        (command("docker run -i --rm -e TOKEN acme/files"), ["unpinned-image"]),
        (command(f"docker run -i -v /srv:/srv acme/files@{DIGEST}"), []),
        ({"url": "https://mcp.example.com/mcp", "headers": {"Authorization": "Bearer ${FILES_TOKEN}"}}, []),
        ({"url": "http://mcp.example.com/mcp"}, ["plain-http"]),
        ({"url": "http://127.0.0.1:8000/mcp"}, []),
        (command("npx mcp-remote@1.0.0 http://mcp.example.com"), ["plain-http"]),
        ({"env": {"TOKEN_LIMIT": "4000", "CREDENTIALS": "/etc/k", "AUTH": "none", "MAX_TOKENS": "9"}}, []),
        ({"env": {"KEY": "${OPENROUTER_API_KEY}"}}, ["provider-key"]),
        ({"url": "https://mcp.example.com/?k=${ANTHROPIC_API_KEY}"}, ["provider-key"]),
    ],
    ids=str,
)
def test_findings(world, entry, rules):
    declare_server(world, "files", approved=False, **entry)
    (judged,) = cli("check", "--json", code=1).json["skills"]
    assert sorted({finding["rule"] for finding in judged["findings"]}) == rules


@pytest.mark.parametrize(
    "entry",
    [
        {"env": {"FILES_TOKEN": "hunter-two"}},
        {"env": {"DATABASE_URL": "postgres://app:hunter-two@db.example.com/app"}},
        {"env": {"AWS_SECRET_ACCESS_KEY": "/Q7hunter-two+x"}},
        *({"env": {name: "hunter-two"}} for name in ("PGPASSWORD", "SSHPASS", "PASSPHRASE", "DB_PASSWORD2")),
        {"args": ["-e", "PGPASSWORD=hunter-two"]},
        {"args": ["--api-key", "hunter-two"]},
        {"args": ["--clientSecret=hunter-two"]},
        {"args": ["--header", "Authorization: Bearer hunter-two"]},
        {"url": "https://mcp.example.com", "headers": {"X-Api-Key": "hunter-two"}},
        {"url": "https://mcp.example.com/mcp?token=hunter-two"},
    ],
    ids=str,
)
def test_a_secret_written_out_is_blocked_and_not_repeated(world, entry):
    declare_server(world, "files", approved=False, **entry)
    result = cli("check", "--json", code=1)
    assert (result.held, "hunter-two" in result.text) == ({"mcp_server/files": "blocked"}, False)
    cli("approve", "mcp_server/files", "--reason", "fine", code=1)
    assert (world.apply(code=1).held, servers_of(world)) == ({"files": "blocked"}, {})


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"command": "x"}, "has no 'tools'"),
        ({"command": "x", "tools": []}, "tools is empty"),
        ({"command": "x", "tools": ["*"]}, "no pattern"),
        ({"tools": ["a"]}, "no 'command', 'image' or 'url'"),
        ({"command": "x", "url": "https://a.example", "tools": ["a"]}, "both 'command' and 'url'"),
        ({"url": "https://a.example", "env": {"A": "1"}, "tools": ["a"]}, "takes no 'env'"),
        ({"command": "npx -y files", "tools": ["a"]}, "without a shell"),
        ({"command": "x", "env": {"A": "${env:OPENAI_API_KEY}"}, "tools": ["a"]}, "names no variable"),
        ({"url": "https://a.example", "auth": "oauth", "tools": ["a"]}, "only the agent itself can log in"),
        ({"command": "x", "tools": ["a"], "targets": ["agents"]}, "agents takes no mcp_servers"),
        ({"command": "x", "env": {"A": "${B}"}, "tools": ["a"], "proxy": False, "targets": ["codex"]}, "own name"),
    ],
    ids=str,
)
def test_a_wrong_entry_is_refused_at_its_line(world, entry, words):
    declare_targets(world, "agents", "codex")
    world.declare("mcp_servers", "files", **entry)
    (error,) = world.plan(code=2).json["errors"]
    assert words in error["message"]
    assert (error["file"], bool(error["line"]), bool(error["remedy"])) == ("desired-state/mcp_servers.yaml", True, True)


def test_each_agent_gets_the_proxy_and_the_variables_name(world, monkeypatch):
    monkeypatch.setenv("FILES_TOKEN", "hunter2")
    declare_targets(world, *AGENTS, "agents")
    world.policy(targets=[*AGENTS, "agents"])
    declare_server(world, "files", env={"TOKEN": "${FILES_TOKEN}"})
    world.apply()
    hermes, claude, codex = (servers_of(world, target)["files"] for target in AGENTS)
    assert {entry["command"] for entry in (hermes, claude, codex)} == {str(Path(sys.executable).with_name("reconcile"))}
    assert hermes["args"] == ["proxy", "files", "--home", str(world.home)]
    assert codex["args"] == [*hermes["args"], "--target", "codex"]
    assert hermes["env"] == claude["env"] == {"FILES_TOKEN": "${FILES_TOKEN}"}
    assert (codex["env_vars"], "env" in codex) == (["FILES_TOKEN"], False)
    assert (hermes["sampling"], hermes["tools"]["resources"], hermes["tools"]["prompts"]) == (
        {"enabled": False},
        False,
        False,
    )
    assert not any("hunter2" in servers_file(world, target).read_text() for target in AGENTS)


def test_with_no_proxy_each_gets_its_own_spelling_and_the_plan_says_what_is_lost(world):
    declare_targets(world, *AGENTS)
    headers = {"Authorization": "Bearer ${FILES_TOKEN}", "X-Team": "${TEAM}", "X-Mode": "read"}
    declare_server(world, "files", url="https://mcp.example.com", headers=headers, proxy=False, targets=AGENTS)
    warnings = "\n".join(world.apply().json["warnings"])
    assert "mcp_server/files: with no proxy, a tool whose wording changes is still offered" in warnings
    assert "Claude Code offers any tool that it adds later" in warnings
    assert "it needs FILES_TOKEN, TEAM, which this host does not set for Codex" in warnings
    hermes, claude, codex = (servers_of(world, target)["files"] for target in AGENTS)
    assert (hermes["headers"], hermes["tools"]["include"]) == (headers, ["add"])
    assert claude == {"type": "http", "url": "https://mcp.example.com", "headers": headers, "alwaysLoad": True}
    assert (codex["bearer_token_env_var"], codex["enabled_tools"]) == ("FILES_TOKEN", ["add"])
    assert (codex["env_http_headers"], codex["http_headers"]) == ({"X-Team": "TEAM"}, {"X-Mode": "read"})
    assert world.apply().json["warnings"] == []


def test_a_server_with_a_login_needs_no_listing(world):
    world.declare("mcp_servers", "far", url="https://mcp.example.com", auth="oauth", proxy=False, tools=["add"])
    cli("lock", code=1)
    approve("mcp_server/far")
    assert "its wording is not pinned" in world.apply().json["warnings"][0]
    assert servers_of(world)["far"]["auth"] == "oauth"


FILES = {
    "hermes": "# Mine.\nmodel: x  # fast\nmcp_servers:\n  # Theirs.\n  theirs: {command: t}\n\n# Next.\nmemory: {}\n",
    "codex": '# Mine.\nmodel = "x"  # fast\n\n[mcp_servers.theirs]\ncommand = "t"\n\n# Next.\n[tui]\nx = 1\n',
    "claude-code": json.dumps({"n": 3, "mcpServers": {"theirs": {"command": "t"}}, "é": "\ud800"}, indent=2) + "\n",
}


@pytest.mark.parametrize("target", AGENTS)
def test_the_rest_of_the_file_stays_through_an_entrys_whole_life(world, target):
    declare_targets(world, target)
    file = servers_file(world, target)
    write_files(file.parent, {file.name: FILES[target]})
    for tools in (["add"], ["add", "read"]):
        declare_server(world, "files.v2", tools=tools, targets=[target])
        world.apply()
        assert sorted(servers_of(world, target)) == ["files.v2", "theirs"]
    cli("remove", "mcp_server/files.v2")
    world.apply()
    if target == "claude-code":
        assert json.loads(file.read_text()) == json.loads(FILES[target])
    else:
        assert file.read_text().split() == FILES[target].split()


@pytest.mark.parametrize(
    "text",
    [
        'mcp_servers = {theirs = {command = "t"}}\n',
        'mcp_servers.theirs.command = "t"\nmodel = "x"\n',
        '[mcp_servers.theirs]\r\ncommand = "t"\r\n[tui]\r\n[mcp_servers.theirs.env]\r\nA = "1"',
        '\ufeff[mcp_servers]\ntheirs = {command = "t"}\n',
    ],
)
def test_codexs_file_may_have_any_layout(world, text):
    declare_targets(world, "codex")
    write_files(root_of(world, "codex"), {"config.toml": text})
    declare_server(world, "files", env={"A": "1"}, proxy=False, targets=["codex"])
    world.apply()
    after = tomllib.loads(servers_file(world, "codex").read_text("utf-8-sig"))
    assert after["mcp_servers"].pop("files")["env"] == {"A": "1"}
    assert after == tomllib.loads(text.lstrip("\ufeff"))


def test_claude_code_keeps_its_servers_when_its_skills_are_a_link_to_another_target(world, private_home):
    (private_home / ".agents/skills").mkdir(parents=True)
    (private_home / ".claude").mkdir()
    (private_home / ".claude/skills").symlink_to(private_home / ".agents/skills")
    declare_targets(world, "agents", "claude-code")
    world.policy(targets=["agents", "claude-code"], unmanaged="hold")
    world.local("alpha")
    declare_server(world, "files")
    world.apply()
    assert (list(servers_of(world, "claude-code")), world.apply().json["changes"]) == (["files"], [])
    cli("status")


def test_two_names_that_give_their_tools_one_name_are_refused(world):
    for name in ("a-b", "a_b"):
        declare_server(world, name)
    for command in ("check", "--plan"):
        assert "same names" in cli(command, code=2).text


def test_removing_a_server_that_a_list_of_toolsets_names_is_a_warning(world):
    write_files(world.home, {"config.yaml": "platform_toolsets: {cli: [files]}\n"})
    declare_server(world, "files")
    world.apply()
    cli("remove", "mcp_server/files")
    assert "platform_toolsets.cli still names it" in world.apply().json["warnings"][0]


def test_no_diff_and_no_error_repeats_a_secret(world, pr):
    declare_server(world, "files", approved=False, url="https://mcp.example.com", headers={"X-Api-Key": "hunter-two"})
    for report in (pr.check("markdown", code=1).out, cli("show", "mcp_server/files").out):
        assert ('"X-Api-Key": "****"' in report, "hunter-two" in report) == (True, False)
    world.declare("mcp_servers", "files", headers="Authorization: Bearer hunter2hunter2")
    assert "hunter2" not in cli("--plan", code=2).err


def test_a_variable_without_braces_is_refused(world):
    world.declare("mcp_servers", "files", command="/opt/server", env={"TOKEN": "$FILES_TOKEN"}, tools=["add"])
    assert "Write ${FILES_TOKEN}." in cli("--plan", code=2).err


def test_a_revocation_finds_claude_codes_file_without_the_variable(world, private_home, monkeypatch):
    declare_targets(world, "claude-code")
    declare_server(world, "files", proxy=False, targets=["claude-code"])
    write_files(private_home, {".claude.json": "{}"})
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    world.apply()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(private_home / ".claude"))
    world.apply()
    files = [private_home / ".claude.json", private_home / ".claude/.claude.json"]
    assert [list(json.loads(file.read_text())["mcpServers"]) for file in files] == [[], ["files"]]
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    cli("revoke", "mcp_server/files", "--reason", "it leaks")
    world.apply()
    assert [list(json.loads(file.read_text())["mcpServers"]) for file in files] == [[], []]


def test_only_the_server_whose_filter_cannot_be_written_waits(world):
    declare_targets(world, "claude-code")
    write_files(root_of(world, "claude-code"), {"settings.json": "{"})
    declare_server(world, "direct", proxy=False, targets=["claude-code"])
    declare_server(world, "proxied", targets=["claude-code"])
    planned, applied = world.plan(code=1), world.apply(code=1)
    assert planned.held == applied.held == {"direct": "conflict"}
    assert list(servers_of(world, "claude-code")) == ["proxied"]


@pytest.mark.parametrize("how", ["revoked", "quarantined"])
def test_a_removal_that_widens_a_list_of_toolsets_is_a_warning(world, how):
    toolsets = "platform_toolsets: {cli: [web, files]}\n"
    if how == "revoked":
        write_files(world.home, {"config.yaml": toolsets})
        declare_server(world, "files")
        world.apply()
        cli("revoke", "mcp_server/files", "--reason", "it leaks")
    else:
        write_files(world.home, {"config.yaml": toolsets + "mcp_servers: {files: {command: x}}"})
        world.policy(unmanaged="quarantine")
    assert "platform_toolsets.cli still names it" in world.apply().json["warnings"][0]


def test_a_list_in_the_place_of_the_section_is_named_by_the_plan(world):
    write_files(world.home, {"config.yaml": "mcp_servers: []\n"})
    declare_server(world, "files")
    assert "config.yaml: `mcp_servers` must be a mapping" in cli("--plan", code=3).text
