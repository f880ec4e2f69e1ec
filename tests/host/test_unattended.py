"""What keeps a host from growing: identical rescues, the cache, and long histories."""

import os
import time
import tracemalloc
from pathlib import Path

import pytest

from benchmarks.year import disk
from reconciler import history
from reconciler.app.capture.source import find_source
from reconciler.git.upkeep import lock_file, mirror_path
from reconciler.hermes.home import Home
from reconciler.host.generations import generation_file
from reconciler.host.inventory import read_inventory
from reconciler.host.rescue import Rescue
from reconciler.storage.cache import cache_root
from reconciler.storage.locks import locked
from tests.support.world import cli, git, read_files, snapshot, write_files


def age(paths, days):
    moment = time.time() - days * 24 * 60 * 60
    for path in paths:
        os.utime(path, (moment, moment))


def rescue(world, files):
    """Edit `alpha`, and return where the apply says that it kept the edit."""
    write_files(world.skills / "alpha", files)
    (kept,) = world.apply().json["rescued"]
    return Path(kept["path"])


def rescues(world):
    return [entry.path for entry in Rescue(Home(world.home).store).entries()]


def test_an_identical_rescue_is_kept_once_as_the_newest(world):
    world.local("alpha")
    world.apply()
    edits = [{"note": "a"}, {"note": "b"}, {"note*": "a"}, {"note": "a"}, {"note": "a"}, {"other": "a"}]
    kept = [rescue(world, edit) for edit in edits]
    assert rescues(world) == [kept[1], kept[2], kept[4], kept[5]]
    assert read_files(kept[4])["note"] == b"a"
    assert len(os.listdir(kept[0].parent)) == 4


def test_a_repeated_rescue_has_a_base_after_gc(world):
    world.local("alpha")
    world.apply()
    rescue(world, {"note": "a"})
    world.local("beta")
    world.apply()
    cli("gc", "--keep", "1")
    kept, home = rescue(world, {"note": "a"}), Home(world.home)
    inventory = read_inventory(home.store)
    source = find_source(home, inventory, "alpha", "newest")
    assert rescues(world) == [kept]
    assert (source.folder, source.base) == (kept, inventory.trees_on("hermes", "skill")["alpha"])


def test_the_same_bytes_from_two_targets_are_both_kept(world):
    store = Home(world.home).store
    for target in ("hermes", "codex", "hermes", "codex"):
        Rescue(store, target).keep_bytes("key", b"1", ".json")
    assert sorted(entry.target for entry in Rescue(store).entries()) == ["codex", "hermes"]


@pytest.fixture
def upstream(world):
    """Fetched three times, and applied."""
    upstream = world.upstream()
    world.declare("skills", "alpha", index="trusted")
    for body in ("One.\n", "Two.\n", "Three.\n"):
        upstream.publish("alpha", body)
        cli("update")
    world.apply()
    return upstream


def test_gc_repacks_and_loses_no_commit(world, upstream):
    mirror, rewritten = mirror_path(upstream.url), git(upstream.folder, "rev-parse", "HEAD")
    git(upstream.folder, "commit", "--quiet", "--amend", "--message", "Rewritten")
    cli("update")
    write_files(mirror, {"objects/pack/tmp_pack_abc": "half"})
    age(mirror.glob("objects/pack/*"), 60)
    before = snapshot(cache_root())

    planned = cli("gc", "--plan", "--json").json["cache"]
    assert "would repack 1 mirror" in cli("gc", "--plan").out
    assert snapshot(cache_root()) == before
    assert cli("gc", "--json").json["cache"] == planned

    assert (planned["repacked"], planned["leftovers"]) == ([str(mirror)], [f"{mirror}/objects/pack/tmp_pack_abc"])
    assert sorted(path.suffix for path in mirror.glob("objects/pack/*") if path.suffix != ".rev") == [
        ".idx",
        ".pack",
        ".promisor",
    ]
    assert git(mirror, "rev-list", "--count", rewritten) == "3"
    assert world.apply("--offline", "--home", "second").actions() == {"alpha": "create"}
    age(mirror.glob("objects/??/*"), 31)
    cli("gc")
    assert not list(mirror.glob("objects/??/*"))


def test_gc_passes_over_a_mirror_that_is_being_fetched(world, upstream):
    mirror = mirror_path(upstream.url)
    write_files(mirror, {"objects/pack/tmp_pack_abc": "half"})
    before = snapshot(mirror)
    with locked(lock_file(mirror), "the mirror", 0):
        assert "another run holds the lock" in cli("gc").out
    assert snapshot(mirror) == before


@pytest.mark.parametrize(
    ("first", "kept"), [(["gc"], True), (["--plan", "--offline", "--home", "new"], True), (["status"], False)]
)
def test_another_home_drops_only_a_mirror_that_nobody_uses_or_declares(world, upstream, first, kept):
    mirror = mirror_path(upstream.url)
    age([lock_file(mirror)], 91)
    assert cli("gc", "--plan", "--json").json["cache"]["mirrors"] == []
    cli(*first)
    cli("gc", "--home", "other")
    assert mirror.exists() == kept


@pytest.mark.parametrize(
    ("directory", "days"),
    [
        *((name, 30) for name in ("states", "revisions", "pulls", "names", "configs")),
        *((name, 90) for name in ("attempts", "catalogues")),
        ("audits/0.0.1-other", 7),
    ],
)
def test_gc_drops_cache_entries_by_their_last_use(world, directory, days):
    place = cache_root() / directory
    write_files(place, {"old": "", "recent": "", "read": ""})
    age([place / "old"], days + 1)
    age([place / "recent"], days - 1)
    os.utime(place / "read", (time.time(), 0))
    assert cli("gc", "--json").json["cache"]["entries"] == [str(place / "old")]
    assert sorted(os.listdir(place)) == ["read", "recent"]
    assert not world.home.exists()


def test_our_audits_outlast_those_of_other_rules_and_claims_stay(world, upstream):
    (ours,) = cache_root().glob("audits/*")
    write_files(cache_root(), {"audits/0.0.1-other/entry": "", "workspace-claims/claim": ""})
    age(cache_root().glob("audits/*/*"), 29)
    age(cache_root().glob("workspace-claims/*"), 400)
    assert cli("gc", "--json").json["cache"]["entries"] == [f"{cache_root()}/audits/0.0.1-other"]
    age(ours.iterdir(), 31)
    cli("gc")
    assert not list(ours.iterdir())


def test_gc_bounds_the_number_of_entries(world):
    states = cache_root() / "states"
    write_files(states, {str(number): "" for number in range(1_001)})
    age([states / "500"], 1)
    assert cli("gc", "--json").json["cache"]["entries"] == [str(states / "500")]


def copy_generation(world, numbers):
    store = Home(world.home).store
    for number in numbers:
        generation_file(store, number).write_bytes(generation_file(store, 1).read_bytes())


def test_history_holds_no_inventories_and_still_gives_them(world):
    world.local("alpha", files={f"file-{number}.md": "Text.\n" for number in range(200)})
    world.apply()
    copy_generation(world, range(2, 201))
    history()
    tracemalloc.start()
    found = history()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50 * generation_file(Home(world.home).store, 1).stat().st_size
    assert [(step.generation.number, step.added) for step in found.steps[:2]] == [(1, ["alpha"]), (2, [])]
    assert found.steps[-1].generation.inventory.trees == read_inventory(Home(world.home).store).trees


@pytest.mark.parametrize(("damaged", "noticed"), [(2, False), (3, True)])
def test_doctor_reads_only_the_newest_generations(world, damaged, noticed):
    world.local("alpha")
    world.apply()
    copy_generation(world, range(2, 13))
    generation_file(Home(world.home).store, damaged).write_text("{")
    assert ("damaged" in cli("doctor", code=None).out) == noticed
    assert cli("history", "--json").json["damaged"] == [damaged]


def test_a_slice_of_the_year_benchmark(tmp_path):
    *_, last = disk.simulate(tmp_path, applies=24, commits=12, samples=1)
    assert (last.day, last.packs, last.generations, last.rescues) == (4, 2, 10, 1)
