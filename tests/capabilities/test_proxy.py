"""`reconcile proxy`, started as an agent starts it."""

import contextlib

import pytest

from tests.support.capabilities import approve, lock_and_approve, servers_of
from tests.support.containers import eventually
from tests.support.mcp_client import Client, text_of
from tests.support.world import cli


@pytest.fixture
def start(world, probe):
    lock_and_approve(world, probe)
    world.apply()
    entry = servers_of(world)["probe"]
    with contextlib.ExitStack() as stack:

        def start():
            agent = stack.enter_context(Client([entry["command"], *entry["args"]]))
            agent.initialize()
            return agent

        yield start


def test_a_withheld_tool_shows_until_its_wording_is_approved(world, probe, start):
    agent = start()
    assert (agent.tools(), text_of(agent.call("add")), "error" in agent.call("wipe")) == (["add"], "add", True)
    probe.describe("add", "Adds two numbers.")
    assert agent.tools() == []
    assert "mcp_server/probe  add: changed since it was locked" in cli("status", code=1).out
    assert "mcp_server/probe withholds add" in cli("doctor", code=1).out
    assert 'target="hermes",server="probe"} 1' in cli("status", "--format", "prometheus").out

    cli("update", "--run-servers", code=1)
    approve("mcp_server/probe")
    world.apply()
    assert (agent.ended(), "another version" in agent.stderr()) == (1, True)
    assert 'target="hermes",server="probe"} 0' in cli("status", "--format", "prometheus").out
    assert start().tools() == ["add"]


def test_it_stops_at_a_revocation_even_when_the_agents_file_cannot_be_edited(world, probe, start):
    agent = start()
    assert agent.tools() == ["add"]
    (world.home / "config.yaml").write_text("mcp_servers: [")
    cli("revoke", "mcp_server/probe", "--reason", "it leaks")
    world.apply(code=3)
    assert (agent.ended(), "mcp_server/probe is revoked" in agent.stderr()) == (1, True)
    eventually(lambda: not probe.running())
    assert cli("status", "--json", code=None).held == {"probe": "blocked"}
    assert "is revoked" in cli("proxy", "probe", code=1).err
    assert len(probe.started()) == 2  # once for the lock


def test_it_goes_on_through_other_applies_and_stops_at_a_removal(world, start):
    agent = start()
    world.local("alpha")
    world.apply()
    assert text_of(agent.call("add")) == "add"
    cli("remove", "mcp_server/probe")
    assert world.apply().json["changes"][0]["restart"] is False
    assert (agent.ended(), "no longer approved" in agent.stderr()) == (1, True)
    assert "has no approved MCP server probe" in cli("proxy", "probe", code=2).err
