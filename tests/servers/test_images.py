import json

import pytest

from reconciler.model.errors import DegradedError, InputError
from reconciler.model.server import Server
from reconciler.model.spec import SandboxLimits
from reconciler.servers.listing import list_server
from tests.support.containers import IMAGE, eventually
from tests.support.mcp_client import text_of
from tests.support.mcp_probe import tool


def listed(**entry):
    return list_server(Server.from_data("probe", entry), SandboxLimits(memory="64m"))


def test_an_image_is_listed_and_removed(engine, probe):
    assert listed(**probe.image()) == listed(**probe.command())
    assert engine.containers() == []


def test_a_listed_image_is_confined(engine, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    script = """exec >&2
        echo $(ls /sys/class/net) $(grep CapEff /proc/self/status)
        touch /open-to-all/file; touch /tmp/file && echo wrote
        cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null
        echo "$KEY" | tr a-z A-Z | rev
        sleep 1  # Podman may drop the last output of a container that has ended"""
    with pytest.raises(InputError) as caught:
        listed(image=IMAGE, args=["sh", "-c", script], env={"KEY": "${TOKEN}"})
    assert str(caught.value).partition("wrote: ")[2].split(" | ") == [
        "lo CapEff: 0000000000000000",
        "touch: /open-to-all/file: Read-only file system",
        "wrote",
        str(64 << 20),
        "reconcile-placeholder".upper()[::-1],
    ]
    assert engine.containers() == []


def test_without_an_engine_nothing_runs(probe):
    with pytest.raises(DegradedError, match="no container engine"):
        listed(**probe.image())


@pytest.mark.parametrize("way", ["terminate", "kill"])
def test_a_served_image_is_removed_however_the_proxy_ends(engine, probe, proxy, monkeypatch, way):
    monkeypatch.setenv("TOKEN", "hunter2")
    agent = proxy(probe.image(), env={"KEY": "${TOKEN}"})
    agent.initialize()
    assert agent.request("tools/list")["result"] == {"tools": [tool("add")]}
    assert json.loads(text_of(agent.call("add", inspect=True)))["KEY"] == "hunter2"
    (container,) = engine.containers()
    details = engine.api.inspect_container(container["Id"])
    assert (details["HostConfig"]["NetworkMode"], details["Mounts"]) == ("bridge", [])
    getattr(agent.process, way)()
    agent.ended()
    eventually(lambda: engine.containers() == [])
