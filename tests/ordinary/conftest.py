import pytest


@pytest.fixture
def upstream(world):
    """A trusted index with the skill `alpha`, which is not declared yet."""
    upstream = world.upstream()
    upstream.publish("alpha")
    return upstream
