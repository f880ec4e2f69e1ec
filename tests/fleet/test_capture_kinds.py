"""`capture KIND/NAME`, and capturing what was quarantined."""

import pytest

from tests.fleet.homes import SECRET, configure, follow, put_plugin, text_of_state
from tests.support.capabilities import (
    approve,
    declare_persona,
    declare_plugin,
    declare_server,
    job,
    jobs_of,
    plugin_files,
    servers_of,
    write_jobs,
    write_servers,
)
from tests.support.mcp_probe import Probe
from tests.support.targets import declare_targets, root_of
from tests.support.world import FAIL_TEXT, read_files, skill_md, snapshot, write_files

pytestmark = pytest.mark.usefixtures("no_flush")


def captured(world, *arguments, code=0):
    before = snapshot(world.home)
    result = world.cli("capture", *arguments, "--json", code=code)
    assert snapshot(world.home) == before
    return result


@pytest.mark.parametrize("source", ["unmanaged", "rescued"])
def test_what_nobody_declared(world, tmp_path, source):
    probe = Probe(tmp_path)
    world.policy(unmanaged="quarantine")
    put_plugin(world.home, "web/search")
    server = probe.command() | {"env": {"TOKEN": SECRET}, "tools": {"exclude": ["wipe"]}}
    configure(world.home, plugins={"enabled": ["web/search"]}, mcp_servers={"files": server})
    write_jobs(world.home, job("disk", script="disk.sh"))
    write_files(
        world.home, {"SOUL.md": "Be brief.\n", "scripts/disk.sh": "df\n", "skills/notes/SKILL.md": skill_md("notes")}
    )
    if source == "rescued":
        world.apply()
        assert (servers_of(world), jobs_of(world.home)) == ({}, {})

    results = [captured(world, name) for name in ("notes", "cron_job/disk", "persona/ops")]
    results += [captured(world, "plugin/search", code=1), captured(world, "mcp_server/files", "--run-servers", code=1)]

    assert {result.json["source"] for result in results} == {source}
    assert SECRET not in results[-1].text + text_of_state(world)
    assert results[-1].json["adopt"] == (["mcp_server/files"] if source == "unmanaged" else [])
    approve("plugin/search")
    follow(world, results[-1])
    assert servers_of(world)["files"]["tools"]["include"] == ["add"]
    assert (world.home / "scripts" / jobs_of(world.home)["disk"]["script"]).read_text() == "df\n"
    assert (world.home / "SOUL.md").read_text() == (world.state / "personas/ops.md").read_text() == "Be brief.\n"
    assert (world.home / "plugins" / ("web/search" if source == "unmanaged" else "search") / "plugin.yaml").exists()
    assert (world.skills / "notes/SKILL.md").exists()


@pytest.mark.parametrize("source", ["live", "rescued"])
def test_edits_of_ours(world, source):
    declare_targets(world, "research")
    research = root_of(world, "research")
    declare_plugin(world, "tracker")
    declare_persona(world, "ops", "Be brief.\n", targets=["research"])
    declare_server(world, "files", tools=["add", "sub"], env={"TOKEN": "${TOKEN}"})
    jobs = (
        "cron_jobs:\n  standup:\n    schedule: 0 9 * * *  # before the meeting\n    prompt: Sum up.\n    model: big\n"
    )
    write_files(world.state, {"cron_jobs.yaml": jobs})
    world.apply()
    put_plugin(world.home, "tracker", code="LIMIT = 2\n")
    write_files(research, {"SOUL.md": "Be kind.\n"})
    entry = servers_of(world)["files"]
    configure(world.home, mcp_servers={"files": entry | {"tools": entry["tools"] | {"include": ["add"]}, "timeout": 9}})
    write_jobs(world.home, jobs_of(world.home)["standup"] | {"prompt": "List blockers.", "model": None})
    if source == "rescued":
        world.apply()

    results = [captured(world, name) for name in ("cron_job/standup", "persona/ops@research")]
    results += [captured(world, name, code=1) for name in ("plugin/tracker", "mcp_server/files")]

    assert {result.json["source"] for result in results} == {source}
    assert (world.state / "cron_jobs.yaml").read_text() == jobs.replace("Sum up.\n    model: big", "List blockers.")
    assert (world.state / "personas/ops.md").read_text() == "Be kind.\n"
    assert world.section("mcp_servers") == {
        "files": {"command": "/opt/server", "env": {"TOKEN": "${TOKEN}"}, "tools": ["add"]}
    }
    assert results[-1].json["warnings"] == ["these keys cannot be declared, and are dropped: timeout"]
    assert world.section("approvals") == {}
    assert captured(world, "cron_job/standup").json["files"] == []
    approve("plugin/tracker")
    follow(world, results[-1])
    assert "LIMIT = 2" in (world.home / "plugins/tracker/__init__.py").read_text()


def test_a_plugin_of_an_index_becomes_local(world):
    world.upstream().commit({f"tracker/{path}": text for path, text in plugin_files("tracker").items()})
    world.declare("plugins", "tracker", index="trusted", path="tracker")
    world.cli("lock", code=1)
    approve("plugin/tracker")
    world.apply()
    put_plugin(world.home, "tracker", code="LIMIT = 2\n")
    result = captured(world, "plugin/tracker", code=1)
    assert world.section("plugins") == {"tracker": {"local": "plugins/tracker"}}
    assert "updates from the index 'trusted' stop" in result.json["warnings"][0]
    follow(world, result)


def test_a_replaced_server_keeps_its_declared_tools(world):
    declare_server(world, "files")
    world.apply()
    write_servers(world, "hermes", {"files": {"command": "/opt/other"}})
    result = captured(world, "mcp_server/files", code=1)
    assert world.section("mcp_servers") == {"files": {"command": "/opt/other", "tools": ["add"]}}
    assert result.json["unlisted"] == ["mcp_server/files"]


def test_a_fail_and_uncommitted_work_are_refused(world):
    declare_persona(world, "ops", "Be brief.\n")
    world.apply()
    write_files(world.state, {"personas/ops.md": "Work in progress.\n"})
    before = read_files(world.state)
    write_files(world.home, {"SOUL.md": FAIL_TEXT})
    assert captured(world, "persona/ops", code=1).held == {"persona/ops": "blocked"}
    write_files(world.home, {"SOUL.md": "Be kind.\n"})
    assert "--force" in captured(world, "persona/ops", code=1).text
    assert read_files(world.state) == before
    captured(world, "persona/ops", "--force")
    assert (world.state / "personas/ops.md").read_text() == "Be kind.\n"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cron_job/standpu", "Did you mean 'cron_job/standup'?"),
        ("cron_job/thrice", "it ends after a number of runs"),
        ("persona/ops", "was not edited on this host"),
        ("mcp_server/open", "--run-servers"),
        ("standup", "has no skill called"),
    ],
)
def test_what_cannot_be_captured(world, name, words):
    declare_persona(world, "ops", "Be brief.\n")
    world.apply()
    write_jobs(world.home, job("standup"), job("thrice", repeat={"times": 3}))
    write_servers(world, "hermes", {"open": {"command": "/opt/server"}})
    assert words in world.cli("capture", name, code=2).err


def test_a_second_persona_does_not_overwrite_the_declared_one(world):
    declare_persona(world, "ops", "Be brief.\n")
    write_files(world.home, {"SOUL.md": "Be kind.\n"})
    assert "Capture persona/ops" in world.cli("capture", "persona/other", "--force", code=2).err
    assert (world.state / "personas/ops.md").read_text() == "Be brief.\n"
