"""How the proxy ends, and that the server ends with it."""

import contextlib

import pytest

from reconciler.model.errors import InputError, RefusedError
from reconciler.model.server import Server, ServerPin
from reconciler.servers.proxy import serve
from tests.servers.driver import FolderWatch
from tests.support.containers import eventually
from tests.support.mcp_probe import is_running

REVOKED = "RefusedError revoked: it was revoked\n"


def test_unset_variables_start_nothing(probe, tmp_path, monkeypatch):
    monkeypatch.setenv("LITERAL", "${LITERAL}")
    monkeypatch.setenv("EMPTY", "")
    server = Server.from_data("probe", probe.command() | {"env": {"KEY": "${ABSENT}${EMPTY}${LITERAL}"}})
    with pytest.raises(InputError, match=r"not set: ABSENT, LITERAL$"):
        serve(server, ServerPin(""), FolderWatch(tmp_path))
    assert probe.started() == []


def test_a_revoked_server_is_not_started(probe, tmp_path):
    (tmp_path / "revoked").touch()
    with pytest.raises(RefusedError, match="it was revoked"):
        serve(Server.from_data("probe", probe.command()), ServerPin(""), FolderWatch(tmp_path))
    assert probe.started() == []


def test_a_revocation_ends_an_idle_proxy(probe, proxy, tmp_path):
    agent = proxy()
    agent.initialize()
    (tmp_path / "revoked").touch()
    assert (agent.ended(), agent.stderr()) == (1, REVOKED)
    assert probe.running() == []


def test_after_a_revocation_no_call_goes_in_and_no_result_comes_out(probe, proxy, tmp_path):
    agent = proxy()
    agent.initialize()
    running = agent.begin("tools/call", name="add", arguments={"gate": str(tmp_path / "revoked")})
    eventually(probe.calls)
    (tmp_path / "revoked").touch()
    with contextlib.suppress(BrokenPipeError):
        agent.begin("tools/call", name="add")
    assert "error" in agent.reply(running)
    assert (agent.ended(), agent.stderr()) == (1, REVOKED)
    assert probe.calls() == ["add"]


def test_the_death_of_the_server_ends_the_proxy(proxy):
    agent = proxy()
    agent.initialize()
    assert "error" in agent.call("add", stderr="out of cheese", exit=3)
    assert agent.ended() == 1
    assert agent.stderr().endswith("DegradedError server_ended: the server ended; it last wrote: out of cheese\n")


def test_a_url_that_stops_answering_ends_the_proxy(probe, proxy):
    with probe.http() as site:
        agent = proxy({"url": site.url})
        agent.initialize()
        assert agent.tools() == ["add"]
    assert "error" in agent.call("add")
    assert agent.ended() == 1
    assert agent.stderr().startswith("DegradedError server_unreachable")


@pytest.mark.parametrize("way", ["stdin", "SIGTERM"])
def test_even_a_deaf_server_ends_with_the_agent(proxy, tmp_path, way):
    pid = tmp_path / "pid"
    agent = proxy({"command": "sh", "args": ["-c", f'trap "" TERM; echo $$ > {pid}; exec sleep 600']})
    eventually(lambda: pid.exists() and pid.read_text())
    if way == "stdin":
        agent.process.stdin.close()
    else:
        agent.process.terminate()
    assert (agent.ended(), agent.stderr()) == (0, "")
    assert not is_running(int(pid.read_text()))
