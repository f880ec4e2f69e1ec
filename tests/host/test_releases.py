"""`--ref PATTERN` follows the newest signed tag, and never goes back."""

import os
import shutil

import pytest

from reconciler.git.releases import newest_first
from tests.support.pulling import Signer, installed, pull
from tests.support.world import git, skill_md


@pytest.fixture
def release(world, remote, signer):
    """An unsigned commit, as a forge's merge button makes it, and a tag of it."""

    def release(tag, by=signer):
        world.local("alpha", f"{tag}\n")
        commit = remote.commit()
        if by:
            by.git(remote, "tag", "--sign", "--message", "Release", tag)
        else:
            git(remote.folder, "tag", tag)
        return commit

    return release


@pytest.fixture
def follower(world, remote, signer, release):
    release("v1.9")
    pull(world, remote, "--ref", "v*", "--allowed-signers", signer.allowed)


@pytest.mark.parametrize(
    "tags",
    [
        ["v2", "v1.10.1", "v1.10", "v1.10-rc10", "v1.10-rc2", "v1.9"],
        ["v2026-12-01-2", "v2026-12-01", "v2026-02-28"],
        ["v" + "9" * 5000, "v1"],
    ],
)
def test_tags_are_ordered_by_version(tags):
    assert newest_first([*sorted(tags), "other"], "v*") == tags


@pytest.mark.usefixtures("follower")
def test_a_merge_waits_for_its_tag(world, remote, release):
    world.local("alpha", "Merged.\n")
    remote.commit()
    assert world.apply().actions() == {}
    commit = release("v1.10")
    assert world.apply().json["revision"] == commit
    assert world.apply("--offline").json["revision"] == commit


@pytest.mark.usefixtures("follower")
def test_tags_that_no_allowed_key_signed_are_passed_over_and_named(world, remote, signer, release):
    release("v2")
    release("v3", by=None)
    release("v4", by=Signer(world.root, "stranger"))
    signer.commit(remote)
    git(remote.folder, "tag", "v5")
    git(remote.folder, "tag", "v6", "HEAD^{tree}")
    git(remote.folder, "update-ref", "refs/tags/v7", "refs/tags/v1.9")
    for _ in range(2):
        assert world.apply().json["warnings"] == ["passed over v7, v6, v5, v4, v3, which no allowed signer has signed"]
    assert installed(world) == skill_md("alpha", "v2\n")


@pytest.mark.usefixtures("follower")
def test_deleting_the_newest_tag_takes_no_host_back(world, remote, release):
    release("v2")
    world.apply()
    git(remote.folder, "tag", "--delete", "v2")
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    assert "this host has applied v2" in world.apply(code=1).json["held"][0]["reason"]
    release("v3", by=None)
    assert list(world.apply(code=1).held.values()) == ["bad_revision"]
    assert installed(world) == skill_md("alpha", "v2\n")


@pytest.mark.parametrize("signers", [True, False])
def test_a_newer_tag_of_an_older_commit_is_refused(world, remote, signer, release, signers):
    old = release("v1")
    release("v2")
    pull(world, remote, "--ref", "v*", *(["--allowed-signers", signer.allowed] if signers else []))
    signer.git(remote, "tag", "--sign", "--message", "Again", "v3", old)
    assert "is an ancestor of" in world.apply(code=1).json["held"][0]["reason"]


def test_a_branch_is_no_release(world, remote):
    git(remote.folder, "branch", "v1")
    assert "no tag that matches 'v*'" in pull(world, remote, "--ref", "v*", code=2).text
