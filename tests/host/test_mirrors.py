"""Mirrors over a bad connection, with many pins, and with many indexes."""

import os
import random
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from reconciler.git.repository import SafeGit
from reconciler.model.spec import Index
from reconciler.sources.registry import Sources
from reconciler.storage.cache import cache_root
from tests.support.children import in_child
from tests.support.relay import serving
from tests.support.world import cli, git


def pack_files():
    return sorted(cache_root().glob("git/*/objects/pack/*"))


@pytest.mark.parametrize("failure", ["cut", "stalled"])
def test_a_failed_fetch_leaves_the_mirror_as_it_was(world, failure):
    upstream = world.upstream()
    upstream.publish("alpha")
    cli("add", "trusted/alpha")
    before = pack_files()
    upstream.commit({"large": random.Random(0).randbytes(3_000_000)})

    def over_a_bad_connection():
        os.environ.update(serving(upstream, 1_000_000, hangs=failure == "stalled"), RECONCILE_GIT_TIMEOUT="3")
        assert "cannot fetch" in cli("update", code=3).text

    assert in_child(over_a_bad_connection) == 0
    assert pack_files() == before
    assert world.apply("--offline").actions() == {"alpha": "create"}


@pytest.mark.parametrize("obstacle", ["a stale lock", "a branch that became a directory"])
def test_an_obstacle_in_our_copy_does_not_stop_fetches(world, obstacle):
    upstream = world.upstream()
    upstream.publish("alpha")
    git(upstream.folder, "branch", "--move", "release")
    world.declare("indexes", "trusted", ref="release")
    cli("add", "trusted/alpha")
    if obstacle == "a stale lock":
        next(cache_root().glob("git/*/refs/all/heads/release")).with_suffix(".lock").touch()
    else:
        git(upstream.folder, "branch", "--move", "release/2")
        world.declare("indexes", "trusted", ref="release/2")
    commit = upstream.publish("alpha", "Two.\n")
    cli("update")
    assert world.lock["alpha"]["commit"] == commit


@pytest.mark.parametrize("command", ["--apply", "check", "update"])
def test_many_old_pins_cost_one_walk(world, monkeypatch, command):
    upstream = world.upstream()
    for number in range(6):
        upstream.publish(f"skill-{number}")
        cli("add", f"trusted/skill-{number}")
    upstream.commit()
    shutil.rmtree(cache_root())
    pins, commands, start = world.lock, [], SafeGit._start

    def recording(self, arguments, *others):
        commands.extend(word for word in arguments if word in ("rev-list", "merge-base"))
        return start(self, arguments, *others)

    monkeypatch.setattr(SafeGit, "_start", recording)
    cli(command)
    assert commands == ["rev-list"]
    assert world.lock == pins


@pytest.mark.parametrize(("recent", "most"), [(100, 1_000), (2, 1_000), (2, 3), (6, 6)])
def test_only_ancestors_are_reached_however_much_of_the_history_is_kept(world, monkeypatch, recent, most):
    monkeypatch.setattr("reconciler.git.ancestry._RECENT_COMMITS", recent)
    monkeypatch.setattr("reconciler.git.ancestry._MOST_COMMITS", most)
    upstream = world.upstream()
    main = [upstream.commit(message=str(number)) for number in range(6)]
    git(upstream.folder, "switch", "--quiet", "--create", "fork", main[2])
    fork = upstream.commit(message="Fork")
    with Sources(world.root) as sources:
        source = sources.of_index(Index("trusted", url=upstream.url))
        assert (source.latest("main"), source.latest("fork")) == (main[-1], fork)
        asked = [*main, fork, "0" * 40]
        assert [commit for commit in asked if source.history.descends(main[-1], commit)] == main
        assert [commit for commit in asked if source.history.descends(fork, commit)] == [*main[:3], fork]


def test_fifty_indexes_need_few_open_files(world):
    upstreams = [world.upstream(f"trusted/{number}") for number in range(50)]
    tips = [upstream.publish(f"skill-{number}") for number, upstream in enumerate(upstreams)]
    world.write("indexes", {f"up-{number}": {"url": upstream.url} for number, upstream in enumerate(upstreams)})
    world.write("skills", {f"skill-{number}": {"index": f"up-{number}"} for number in range(50)})

    def work():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
        with Sources(world.root) as sources, ThreadPoolExecutor(8) as pool:
            opened = [sources.of_index(Index("up", url=upstream.url)) for upstream in upstreams]
            assert list(pool.map(lambda source: source.latest(None), opened)) == tips
        cli("lock")
        assert len(world.apply().actions()) == 50

    assert in_child(work) == 0
