import pytest

from tests.support.world import cli


@pytest.fixture
def upstream(world):
    """A trusted index whose skill `alpha`, with a script and a reference, is declared and pinned."""
    upstream = world.upstream()
    upstream.publish("alpha", files={"scripts/run.sh*": "echo one\n", "references/notes.md": "Notes.\n"})
    cli("add", "trusted/alpha")
    return upstream


@pytest.fixture
def alpha(world, upstream):
    """The folder of `alpha`, installed."""
    world.apply()
    return world.skills / "alpha"
