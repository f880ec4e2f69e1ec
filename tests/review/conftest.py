import pytest
import yaml

from tests.support.world import cli, git


class PullRequest:
    """A repository whose main branch pins `deploy` from a trusted index, and a branch off it."""

    def __init__(self, world):
        self.world, self.upstream = world, world.upstream()
        self.upstream.publish("deploy")
        cli("add", "trusted/deploy")
        (world.root / ".gitignore").write_text("/*\n!/desired-state\n!/.github\n")
        git(world.root, "init", "--quiet")
        git(world.root, "checkout", "--quiet", "-b", "change")
        self.merge()

    def commit(self):
        git(self.world.root, "add", "--all")
        git(self.world.root, "commit", "--quiet", "--allow-empty", "--message", "Change the state")

    def merge(self):
        self.commit()
        git(self.world.root, "branch", "--force", "main")

    def edit_pin(self, name="deploy", **fields):
        pins = self.world.lock
        pins[name] = {key: value for key, value in {**pins[name], **fields}.items() if value is not None}
        (self.world.state / "reconcile.lock").write_text(yaml.safe_dump({"version": 1, "skills": pins}))

    def check(self, output="json", code=0):
        return cli("check", "--base", "main", "--format", output, code=code)


@pytest.fixture
def pr(world):
    return PullRequest(world)
