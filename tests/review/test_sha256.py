"""A desired state may live in a repository with SHA-256 ids."""

from tests.support.world import cli, git


def test_check_compares_with_its_base(world):
    world.local("alpha")
    git(world.root, "init", "--quiet", "--object-format=sha256")
    git(world.root, "add", "--all")
    git(world.root, "commit", "--quiet", "--message", "Declare alpha")
    world.local("alpha", "Two.\n")
    (change,) = cli("check", "--base", "HEAD", "--json").json["changes"]
    assert (change["name"], change["action"]) == ("alpha", "updated")
