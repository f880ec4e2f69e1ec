import pytest

from tests.support.pulling import Signer
from tests.support.world import Upstream, cli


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


@pytest.fixture
def remote(world):
    """The desired state, committed to a repository of its own, with the local skill `alpha`."""
    remote = Upstream(world.root / "fleet", "https://git.example/team/fleet")
    world.state = remote.folder / "desired-state"
    world.local("alpha", "One.\n")
    remote.commit()
    return remote


@pytest.fixture
def signer(world):
    return Signer(world.root, "release")
