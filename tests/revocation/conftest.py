import pytest

from tests.support.world import cli


@pytest.fixture
def upstream(world):
    """A trusted index whose skills `alpha` and `db-migrate` are declared and installed."""
    upstream = world.upstream()
    upstream.publish("alpha")
    upstream.publish("db-migrate")
    cli("add", "trusted/*")
    world.apply()
    return upstream
