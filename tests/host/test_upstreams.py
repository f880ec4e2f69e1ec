"""Hosts follow the lock, whatever upstream does."""

import os
import shutil
import subprocess

from tests.support.world import cli, git, read_files, skill_md


def drop_cache():
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])


def test_an_upstream_that_is_down_removes_nothing_and_delays_no_other_skill(world, upstream, alpha):
    before = read_files(alpha)
    upstream.publish("alpha", "Two.\n")
    cli("update")
    world.local("beta")
    drop_cache()
    with upstream.down():
        result = world.apply(code=3)
        assert result.actions() == {"beta": "create"}
        assert "alpha" in result.json["errors"][0]["message"]
        assert read_files(alpha) == before
        shutil.rmtree(alpha)
        assert world.apply(code=3).actions() == {"alpha": "repair"}
        assert read_files(alpha) == before
    assert world.apply().actions() == {"alpha": "update"}


def test_a_restore_needs_only_the_vault(world, upstream, alpha):
    shutil.rmtree(alpha)
    drop_cache()
    with upstream.down():
        assert world.apply().actions() == {"alpha": "repair"}


def test_offline_uses_the_cache_and_says_what_it_lacks(world, upstream):
    with upstream.down():
        assert world.plan("--offline").actions() == {"alpha": "create"}
    drop_cache()
    assert world.plan("--offline", code=3).json["errors"][0]["code"] == "offline"


def test_a_converged_run_starts_no_process(world, alpha, monkeypatch):
    git(world.root, "init", "--quiet")
    git(world.root, "add", "desired-state")
    git(world.root, "commit", "--quiet", "--message", "Declare alpha")
    head = git(world.root, "rev-parse", "HEAD")
    world.apply()
    monkeypatch.setattr(subprocess, "Popen", None)
    assert world.apply().json["revision"] == head


def test_a_moved_tag_moves_no_pin(world, upstream):
    git(upstream.folder, "tag", "v1")
    world.declare("skills", "alpha", ref="v1")
    cli("lock")
    upstream.publish("alpha", "Two.\n")
    git(upstream.folder, "tag", "--force", "v1")
    drop_cache()
    cli("lock")
    world.apply()
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha")
    cli("update")
    assert world.apply().actions() == {"alpha": "update"}


def test_a_pin_that_its_ref_no_longer_reaches_is_held(world, upstream):
    git(upstream.folder, "branch", "old")
    git(upstream.folder, "commit", "--quiet", "--amend", "--message", "Rewritten")
    drop_cache()
    assert world.apply(code=1).held == {"alpha": "bad_revision"}
    cli("update", "alpha")
    assert world.apply().actions() == {"alpha": "create"}


def test_an_index_that_nothing_needs_is_not_fetched(world, upstream):
    world.declare("indexes", "gone", url="https://git.example/gone/skills")
    cli("update")
    assert world.apply().actions() == {"alpha": "create"}


def test_an_upstream_that_hangs_times_out(world, upstream, monkeypatch):
    drop_cache()
    monkeypatch.setenv("RECONCILE_GIT_TIMEOUT", "1")
    with open(os.environ["GIT_CONFIG_GLOBAL"], "a") as config:
        config.write('[uploadpack]\npackObjectsHook = "sleep 60 #"\n')
    assert "no answer" in world.apply(code=3).json["errors"][0]["message"]


def test_a_hooks_environment_does_not_reach_our_git(world, upstream, monkeypatch):
    drop_cache()
    for variable in ("GIT_DIR", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR", "GIT_WORK_TREE"):
        monkeypatch.setenv(variable, str(world.root / "elsewhere"))
    assert world.apply().actions() == {"alpha": "create"}


def test_trees_that_do_not_fit_in_memory_are_read_again(world, upstream, monkeypatch):
    monkeypatch.setattr("reconciler.host.fetcher._KEPT_BYTES", 0)
    world.local("beta")
    assert world.apply().actions() == {"alpha": "create", "beta": "create"}
    assert read_files(world.skills / "alpha") == read_files(upstream.folder / "skills/alpha")


def test_a_dollar_sign_in_the_caches_path_is_only_a_character(world, upstream, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(world.root / "$HOME"))
    assert world.apply().actions() == {"alpha": "create"}


def test_a_skill_that_could_not_be_vaulted_is_not_reported_as_installed(world, upstream):
    (world.home / "reconciler").mkdir(parents=True)
    (world.home / "reconciler/vault").symlink_to("nowhere")
    assert world.apply(code=3).actions() == {}
    assert not (world.skills / "alpha").exists()
