import pytest

from tests.support.world import cli, git

RINGS = {"canary": ["web-1"], "staging": ["stg-*"], "prod": ["web-*", "!canary"]}


@pytest.fixture
def upstream(world):
    """Three rings, and the skill `alpha` pinned at "One." while upstream has "Two."."""
    upstream = world.upstream()
    upstream.publish("alpha", "One.\n")
    world.write("groups", RINGS)
    cli("add", "trusted/alpha")
    upstream.publish("alpha", "Two.\n")
    return upstream


@pytest.fixture
def gets(world):
    """Applies to a home of that host's own, and gives the last line of each of its skills."""

    def gets(host, *arguments, code=0):
        world.apply("--home", world.root / "homes" / host, "--host", host, *arguments, code=code)
        files = (world.root / "homes" / host).glob("skills/*/SKILL.md")
        return {file.parent.name: file.read_text().splitlines()[-1] for file in files}

    return gets


@pytest.fixture
def commit(world):
    """Commits the desired state, for `check --base HEAD`."""

    def commit():
        git(world.state, "init", "--quiet")
        git(world.state, "add", "--all")
        git(world.state, "commit", "--quiet", "--allow-empty", "--message", "Change the state")

    return commit
