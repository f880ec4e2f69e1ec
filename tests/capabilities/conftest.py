import pytest

from tests.review.conftest import PullRequest
from tests.support.mcp_probe import Probe


@pytest.fixture(autouse=True)
def direct_loopback(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(autouse=True)
def no_managed_scope(private_home, monkeypatch):
    monkeypatch.setenv("HERMES_MANAGED_DIR", str(private_home / "managed"))


@pytest.fixture
def probe(tmp_path):
    return Probe(tmp_path)


@pytest.fixture
def pr(world):
    return PullRequest(world)
