import contextlib
import json

import pytest

from tests.servers.driver import prepare
from tests.support.mcp_client import Client
from tests.support.mcp_probe import Probe


@pytest.fixture(autouse=True)
def direct_loopback(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def probe(tmp_path):
    return Probe(tmp_path)


@pytest.fixture
def proxy(tmp_path, probe):
    """Starts a proxy that allows `add`, pinned to what the probe offered when the test began."""
    instructions, tools = probe.settings["instructions"], probe.settings["tools"]
    with contextlib.ExitStack() as stack:

        def start(launch=None, **entry):
            entry = {**(launch or probe.command()), "tools": ["add"], **entry}
            return stack.enter_context(Client(prepare(tmp_path, entry, instructions, tools)))

        yield start


@pytest.fixture
def recorded(tmp_path):
    return lambda: [json.loads(line) for line in (tmp_path / "withheld.log").read_text().split("\n")[:-1]]
