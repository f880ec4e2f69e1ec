import pytest

from tests.support.mcp_registry import Registry


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def registry(world):
    """Allowlisted as the index `registry`, with three servers on two pages."""
    with Registry() as registry:
        registry.declare(world)
        registry.page_size = 2
        registry.publish("io.github.acme/weather", "Forecasts and storm warnings for any city.")
        registry.publish("io.github.acme/postgres-mcp", "Runs SQL queries on a PostgreSQL database.")
        registry.publish("io.github.octo/tracker", "Opens GitHub issues and pull requests.")
        yield registry
