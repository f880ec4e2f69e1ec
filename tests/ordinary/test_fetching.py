"""A host fetches what it needs, from any kind of repository and server."""

import os
import random
import shutil
from pathlib import Path

import pytest

from reconciler.git.repository import SafeGit
from reconciler.storage.cache import cache_root
from tests.support.web import Page, WebServer
from tests.support.world import Upstream, cli, git, read_files, skill_md


@pytest.fixture
def upstream(world):
    """It offers partial clones, and its history has 3 MB that no skill needs."""
    upstream = world.upstream()
    git(upstream.folder, "config", "uploadpack.allowFilter", "true")
    upstream.commit({"film": random.Random(0).randbytes(3_000_000)})
    for number in range(6):
        upstream.publish(f"skill-{number}", files={"notes.md": f"Note {number}.\n"})
    return upstream


@pytest.fixture
def fetches(monkeypatch):
    commands, start = [], SafeGit._start

    def recording(self, arguments, *others):
        commands.extend(word for word in arguments if word == "fetch")
        return start(self, arguments, *others)

    monkeypatch.setattr(SafeGit, "_start", recording)
    return commands


def mirror_bytes():
    return sum(path.stat().st_size for path in cache_root().glob("git/**/*") if path.is_file())


@pytest.mark.parametrize(("command", "most"), [("--apply", 2), ("check", 2), ("update", 3), ("outdated", 3)])
def test_blobs_come_in_batches_and_only_those_that_are_read(world, upstream, fetches, command, most):
    cli("add", "trusted/*")
    assert len(fetches) == 3  # commits and trees, every SKILL.md, the other files
    shutil.rmtree(cache_root())
    fetches.clear()
    cli(command)
    assert len(fetches) == most
    assert mirror_bytes() < 100_000


@pytest.mark.parametrize(
    "command", [["update"], ["outdated"], ["lock"], ["approve", "skill-0", "skill-1", "--reason", "x"]]
)
def test_also_when_each_skill_has_a_path(world, upstream, fetches, command):
    cli("add", f"{upstream.url}/tree/HEAD/skills")
    if command == ["lock"]:
        world.declare("indexes", "trusted", ref="main")
    shutil.rmtree(cache_root())
    fetches.clear()
    cli(*command)
    assert len(fetches) == 2


def test_refresh_fetches_only_what_is_searched_and_vet_the_rest_together(world, upstream, fetches):
    upstream.publish("large", files={"data.bin": random.Random(1).randbytes(1_000_000)})
    cli("refresh", "--confirm")
    assert (len(fetches), mirror_bytes() < 100_000) == (2, True)
    assert cli("discover", "large", "--json").json["candidates"][0]["name"] == "large"
    cli("vet", "--name", "trusted/skill-0", "--name", "trusted/skill-1")
    assert len(fetches) == 4


def test_links_cost_one_batch_more(world, upstream, fetches):
    for number in range(6):
        (upstream.folder / f"skills/skill-{number}/other.md").symlink_to(f"../skill-{(number + 1) % 6}/notes.md")
    upstream.commit()
    cli("add", "trusted/*")
    assert len(fetches) == 4


def test_a_pulled_state_comes_in_one_batch(world, fetches):
    remote = Upstream(world.root / "fleet", "https://git.example/team/fleet")
    git(remote.folder, "config", "uploadpack.allowFilter", "true")
    world.state = remote.folder / "desired-state"
    for name in ("alpha", "beta"):
        world.local(name)
    remote.commit({"film": random.Random(0).randbytes(3_000_000)})
    assert len(world.apply("--state", remote.url).actions()) == 2
    assert (len(fetches), mirror_bytes() < 100_000) == (2, True)


def test_a_commit_that_the_ref_does_not_reach_is_still_refused(world, upstream):
    git(upstream.folder, "switch", "--quiet", "--create", "fork")
    upstream.publish("skill-0", "From a fork.\n")
    cli("add", "trusted/skill-0")
    git(upstream.folder, "switch", "--quiet", "main")
    shutil.rmtree(cache_root())
    assert world.apply(code=1).held == {"skill-0": "bad_revision"}


def test_offline_an_absent_blob_is_an_outage_and_gc_keeps_the_rest(world, upstream):
    cli("add", "trusted/*")
    shutil.rmtree(cache_root())
    cli("show", "skill-0")
    assert cli("gc", "--json").json["cache"]["skipped"] == []
    assert world.apply("--offline", code=3).actions() == {"skill-0": "create"}
    assert len(world.apply().actions()) == 5


def test_a_server_that_filters_and_gives_no_single_blob(world, upstream):
    git(world.root, "config", "--global", "protocol.version", "0")
    cli("add", "trusted/skill-0")
    assert world.apply().actions() == {"skill-0": "create"}


def test_a_dumb_http_server(world, upstream, monkeypatch):
    git(upstream.folder, "update-server-info")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "http")
    with WebServer() as server:
        server.pages = {
            f"/r/{path.rstrip('*')}": Page(data) for path, data in read_files(upstream.folder / ".git").items()
        }
        world.declare("indexes", "dumb", url=f"{server.url}/r")
        cli("add", "dumb/skill-0", code=1)
    assert not list(cache_root().glob("git/*/partial"))


def test_a_shallow_upstream(world, upstream):
    git(world.root, "clone", "--quiet", "--depth=1", f"file://{upstream.folder}", "shallow")
    cli("add", "./shallow", code=1)
    assert len(world.lock) == 6


def test_an_upstream_that_is_itself_a_partial_clone_is_named(world, upstream):
    git(world.root, "clone", "--quiet", "--bare", "--filter=blob:none", f"file://{upstream.folder}", "blobless")
    text = cli("add", "./blobless", code=3).text
    assert ("is a partial clone" in text, "network" in text) == (True, False)


@pytest.mark.parametrize("ref", ["branch", "commit"])
def test_a_sha256_repository_as_an_index_and_as_the_state(world, ref):
    folder = world.root / "fleet"
    git(world.root, "init", "--quiet", "--object-format=sha256", folder)
    remote = Upstream(folder, "https://git.example/trusted/fleet")
    world.state = folder / "desired-state"
    world.declare("indexes", "own", url=remote.url)
    commit = remote.publish("alpha")
    cli("add", "own/alpha", "--ref", "main" if ref == "branch" else commit, "--state", world.state)
    remote.commit()
    assert len(world.lock["alpha"]["commit"]) == 64
    shutil.rmtree(cache_root())
    world.apply("--state", remote.url)
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha")


def test_the_users_default_object_format_does_not_matter(world, upstream):
    with Path(os.environ["GIT_CONFIG_GLOBAL"]).open("a") as config:
        config.write("[init]\ndefaultObjectFormat = sha256\n")
    cli("add", "trusted/skill-0")
    (mirror,) = cache_root().glob("git/*/")
    assert git(mirror, "rev-parse", "--show-object-format") == "sha1"
