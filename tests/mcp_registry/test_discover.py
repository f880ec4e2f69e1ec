"""`discover --kind mcp_server` ranks the servers, and nothing that looks for a skill sees them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.dispatch.steps import discover, found, refresh, vet
from tests.support.world import cli, skill_md

SERVERS = ("--kind", "mcp_server")


@pytest.fixture
def shelf(world, registry):
    """An index of skills beside the registry."""
    upstream = world.upstream()
    upstream.commit({"weather/SKILL.md": skill_md("weather", description="Reads forecasts and storm warnings.")})
    return upstream


def test_a_candidate_says_how_to_declare_it(registry):
    refresh()
    registry.requests.clear()
    (candidate,) = discover("query my postgres database", *SERVERS)["candidates"]
    expected = {
        "identifier": "registry/io.github.acme/postgres-mcp",
        "name": "io.github.acme/postgres-mcp",
        "kind": "mcp_server",
        "version": "1.0.0",
        "deprecated": False,
        "local": False,
        "location": "registry",
        "add_command": "reconcile add registry/io.github.acme/postgres-mcp",
    }
    assert {key: candidate[key] for key in expected} == expected
    assert expected["add_command"] in cli("discover", "postgres", *SERVERS).out
    assert registry.asked == []


def test_a_server_is_found_by_its_publisher_and_title_but_not_its_forge(registry):
    registry.publish("com.notion/mcp", "Pages and wikis.", title="Workspace Companion")
    refresh()
    assert found("github", *SERVERS) == ["registry/io.github.octo/tracker"]
    assert found("notion", *SERVERS) == found("workspace companion", *SERVERS) == ["registry/com.notion/mcp"]


def test_a_deprecated_server_is_marked_and_its_text_is_only_shown(registry):
    registry.publish("com.acme/tides", "Tide tables.\x1b[2J", "0.3", status="deprecated")
    refresh()
    assert discover("tide tables", *SERVERS)["candidates"][0]["deprecated"] is True
    out = cli("discover", "tide", "tables", *SERVERS).out
    assert "0.3 (MCP server, deprecated)" in out
    assert "\x1b" not in out


def test_the_kinds_do_not_mix(shelf):
    assert "registry" not in discover("storm warnings")["warnings"][0]
    (warning,) = discover("storm warnings", *SERVERS)["warnings"]
    assert "missing for registry, so no servers were searched" in warning
    refresh()
    assert found("storm warnings") == found("storm warnings", "--kind", "skill") == ["trusted/weather"]
    assert found("storm warnings", *SERVERS) == ["registry/io.github.acme/weather"]
    assert cli("vet", "--json", "--task", "postgres database", code=None).json["results"] == []


def test_a_state_without_a_registry_says_so(world):
    world.local("alpha")
    result = discover("alpha", *SERVERS)
    assert result["candidates"] == []
    assert "`type: mcp-registry`" in result["warnings"][0]
    assert "mcp_server" in cli("discover", "alpha", "--kind", "plugin", code=2).text


def test_an_index_that_changes_its_type_loses_its_catalogue(registry, world):
    refresh()
    world.declare("indexes", "registry", type="well-known")
    assert found("storm warnings") == []


def test_a_damaged_catalogue_is_named(registry):
    Path(refresh()["planned_indexes"][0]["cached_files"][0]).write_bytes(b"junk" * 100)
    assert "damaged" in discover("storm warnings", *SERVERS)["warnings"][0]


def test_a_catalogue_from_before_servers_still_opens(shelf):
    (file,) = refresh()["planned_indexes"][1]["cached_files"]
    with closing(sqlite3.connect(file)) as database, database:
        (fields,) = database.execute("SELECT fields FROM entries").fetchone()
        database.execute("UPDATE entries SET fields = ?", [json.dumps(json.loads(fields)[:7])])
    assert found("storm warnings") == ["trusted/weather"]


def test_commands_for_skills_pass_over_the_registry(shelf, registry, world):
    assert vet("weather", "--dry-run")["status"] == "dry-run"
    assert "no allowlisted index has a skill" in cli("vet", "--name", "absent", code=2).text
    cli("add", "weather")
    assert world.section("skills") == {"weather": {"index": "trusted"}}
    for command in ("outdated", "update", "lock", "check", "list", "--apply"):
        cli(command)
    assert registry.asked == []


def test_a_server_is_not_vetted_as_a_skill(registry):
    assert "no skill installs from it" in cli("vet", "--name", "registry/io.github.acme/weather", code=2).text
    assert registry.asked == []


def test_a_state_cannot_use_a_registry_as_it_would_a_repository(registry, world):
    world.declare("skills", "weather", index="registry")
    world.declare("indexes", "registry", ref="main", path="servers")
    text = cli("lock", code=2).text
    assert "skills.weather.index: no skill installs from an MCP registry" in text
    assert "takes no 'ref'" in text
    assert "takes no 'path'" in text
    assert "indexes.yaml:" in text
