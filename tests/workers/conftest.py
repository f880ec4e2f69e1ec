import socket

import pytest

from tests.support.gateway import DONE, Gateway
from tests.workers.crew import Crew


@pytest.fixture(scope="session")
def gateway(tmp_path_factory):
    with Gateway(tmp_path_factory.mktemp("gateway")) as running:
        yield running


@pytest.fixture
def crew(world, gateway, monkeypatch):
    monkeypatch.setenv("API_SERVER_KEY", gateway.key)
    gateway.model.script(DONE)
    crew = Crew(world, gateway.url, gateway.model)
    yield crew
    crew.dismiss()


@pytest.fixture
def offline(world, monkeypatch):
    """A crew whose endpoint is a port that we hold and do not answer on."""
    monkeypatch.setenv("API_SERVER_KEY", "key-of-no-gateway")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        crew = Crew(world, f"http://127.0.0.1:{silent.getsockname()[1]}")
        yield crew
        crew.dismiss()
