"""What passes between the agent and the server."""

import json

import pytest

from tests.support.containers import eventually
from tests.support.mcp_client import text_of
from tests.support.mcp_server import FIXED, QUESTION

RESULTS = [
    {"content": [], "structuredContent": {"sum": None, "big": 2**70}, "_meta": {"vendor/key": 1}, "unknown": True},
    {"content": [{"type": "image", "mimeType": "image/png", "data": "QUJD" * 400_000}]},
    {"content": [{"type": "text", "text": "It failed \u2603\n"}], "isError": True},
]
ERROR = {"code": -32000, "message": "No.", "data": {"why": [1]}}
SAMPLE = {"role": "assistant", "model": "m", "content": {"type": "text", "text": "Yes."}}


@pytest.mark.parametrize(
    ("transport", "stateless"), [("stdio", False), ("stdio", True), ("http", False), ("http", True), ("sse", False)]
)
def test_calls_pass_through(probe, proxy, tmp_path, transport, stateless):
    probe.set(stateless=stateless)
    with probe.http(sse=transport == "sse") as site:
        agent = proxy(None if transport == "stdio" else {"url": site.url, "type": transport})
        agent.initialize()
        arguments = {"progress": 2, "gate": str(tmp_path / "gate")}
        slow = agent.begin("tools/call", name="add", arguments=arguments, _meta={"progressToken": "mine"})
        for step in (1, 2):
            assert agent.told("notifications/progress")["params"] == {"progressToken": "mine", "progress": step}
        for result in RESULTS:
            assert agent.call("add", result=result)["result"] == result
        assert agent.call("add", error=ERROR)["error"] == ERROR
        (tmp_path / "gate").touch()
        assert text_of(agent.reply(slow)) == "add"


def test_cancellation_and_odd_messages(probe, proxy, tmp_path):
    agent = proxy()
    assert agent.request("server/discover")["error"]["code"] == -32601
    agent.initialize()
    call = agent.begin("tools/call", name="add", arguments={"gate": str(tmp_path / "never")})
    eventually(probe.calls)
    agent.send(method="notifications/cancelled", params={"requestId": call})
    eventually(lambda: probe.received("notifications/cancelled"))
    assert probe.received("notifications/cancelled")[0]["params"]["requestId"] == probe.received("tools/call")[0]["id"]

    agent.process.stdin.write(b"not JSON\n[]\n")
    assert agent.request("tools/call", name="add", _meta="text")["error"]["code"] == -32602
    cut = {"content": [{"type": "text", "text": "half a character: \ud83d"}]}
    assert agent.call("add", result=cut)["result"] == cut


def test_undeclared_features_stop_at_the_proxy(probe, proxy):
    agent = proxy()
    agent.initialize(sampling={}, elicitation={}, roots={})
    assert probe.received("initialize")[0]["params"]["capabilities"] == {}
    for method in ("resources/list", "resources/read", "prompts/list", "prompts/get", "completion/complete"):
        assert agent.request(method)["error"]["code"] == -32601
        assert probe.received(method) == []
    for method in ("notifications/resources/list_changed", "notifications/message"):
        agent.call("add", announce=method)
    for method in ("sampling/createMessage", "elicitation/create", "roots/list"):
        assert json.loads(text_of(agent.call("add", ask=method)))["error"]["code"] == -32601
    assert agent.unread == []


@pytest.mark.parametrize("stateless", [False, True])
def test_declared_features_work(probe, proxy, stateless):
    probe.set(stateless=stateless)
    agent = proxy(resources=True, prompts=True, sampling=True)
    welcome = agent.initialize(sampling={}, elicitation={}, roots={})
    assert set(welcome["capabilities"]) == {"tools", "resources", "prompts"}
    for method, result in FIXED.items():
        assert agent.request(method)["result"] == result
    agent.call("add", announce="notifications/prompts/list_changed")
    agent.told("notifications/prompts/list_changed")

    call = agent.begin("tools/call", name="add", arguments={"ask": "sampling/createMessage"})
    question = agent.told("sampling/createMessage")
    assert question["params"] == QUESTION
    agent.send(id=question["id"], result=SAMPLE)
    assert json.loads(text_of(agent.reply(call)))["result"] == SAMPLE
    assert "Method not found" in json.dumps(agent.call("add", ask="roots/list"))
    assert agent.unread == []


def test_the_child_has_its_own_variables_and_our_stderr(proxy, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    agent = proxy(env={"KEY": "${TOKEN}"})
    agent.initialize()
    environment = json.loads(text_of(agent.call("add", inspect=True, stderr="\x1b[2Jkey hunter2")))
    assert (environment["KEY"], "TOKEN" in environment) == ("hunter2", False)
    eventually(agent.stderr)
    assert agent.stderr() == "\\x1b[2Jkey ${TOKEN}\n"
