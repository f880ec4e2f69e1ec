"""A disk that is full, read-only or not ours."""

import ctypes
import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.faults.scenarios import MINE, adoption, move, publish, removal, trial, update, visible_skills
from tests.support.children import as_unprivileged_user, at_each_step, in_child, run_until_step, some_steps
from tests.support.world import cli, read_files, write_files

CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
CANNOT_MOUNT = 77


@pytest.mark.parametrize("scenario", [move, removal, adoption])
def test_an_error_at_any_step(world, no_flush, scenario):
    subject = trial(world, scenario)
    for step in some_steps(3):
        subject.reset()
        code = run_until_step(step, subject.folders, subject.command, OSError(errno.ENOSPC, "No space left"))
        if code is None:
            break
        subject.assert_whole()
        assert code == 3 or (code == 0 and visible_skills(world) == subject.after)
        subject.assert_converges()
    assert step > 20


def mount_small_disk(folder):
    """In a mount namespace of this process's own, so that it goes when the process does."""
    uid, gid, libc = os.geteuid(), os.getegid(), ctypes.CDLL(None)
    if not hasattr(libc, "unshare") or libc.unshare(CLONE_NEWNS | (CLONE_NEWUSER if uid else 0)):
        return False
    for name, line in (("setgroups", "deny"), ("uid_map", f"0 {uid} 1"), ("gid_map", f"0 {gid} 1")) if uid else ():
        Path("/proc/self", name).write_text(line)
    commands = (["mount", "--make-rprivate", "/"], ["mount", "-t", "tmpfs", "-o", "size=1m", "none", folder])
    return all(subprocess.run(command).returncode == 0 for command in commands)


def test_a_disk_that_really_fills(world):
    def scenario():
        if not mount_small_disk(world.home):
            return CANNOT_MOUNT
        update(world)
        write_files(world.skills, {"alpha/notes.txt": MINE})
        before, filler = visible_skills(world), world.home / "filler"
        filler.write_bytes(bytes(shutil.disk_usage(world.home).free))
        failures = 0
        # One more page each time, so that the disk runs out at each write in turn.
        while (result := cli("--apply", code=None)).code != 0:
            assert result.code == 3
            assert "Free some space" in result.text
            now = visible_skills(world)
            assert now == before or now == {"alpha": read_files(world.state / "skills/alpha")}
            os.truncate(filler, filler.stat().st_size - 4096)
            failures += 1
        assert failures > 3
        assert MINE in world.rescued.values()
        assert world.plan().json["changes"] == []
        return 0

    world.home.mkdir()
    code = in_child(scenario)
    if code == CANNOT_MOUNT:
        pytest.skip("needs the right to mount a tmpfs in a private namespace")
    assert code == 0


def read_only_folders(world):
    upstream = world.upstream()
    upstream.publish("alpha", files={"docs/guide.md": "Guide.\n"})
    cli("add", "trusted/alpha")
    world.apply()
    write_files(world.skills, {"alpha/docs/notes.txt": MINE})
    for folder in ("alpha/docs", "alpha"):
        (world.skills / folder).chmod(0o555)
    world.apply()
    assert MINE in world.rescued.values()
    cli("gc", "--rescued")
    write_files(world.skills, {"alpha/docs/private/notes.txt": MINE})
    (world.skills / "alpha/docs/private").chmod(0)
    assert world.apply().actions() == {"alpha": "repair"}
    cli("gc", "--rescued")

    publish(world, "beta", "one")
    publish(world, "gamma", "one")
    world.declare("skills", "beta", category="locked")
    (world.skills / "locked").mkdir(mode=0o555)
    if os.geteuid():
        result = world.apply(code=3)
        assert result.actions() == {"gamma": "create"}
        assert "Permission denied" in result.json["errors"][0]["message"]
        world.skills.chmod(0o555)
        world.apply(code=3)
        world.skills.chmod(0o755)
    (world.skills / "locked").chmod(0o755)
    world.apply()
    assert world.plan().json["changes"] == []


def test_read_only_folders_as_an_unprivileged_user(world):
    read_only_folders(world)  # as whoever runs the tests, which also imports all that the child will need
    as_unprivileged_user(read_only_folders)


def test_everything_is_flushed_before_a_rename_makes_it_live(world, monkeypatch):
    def scenario():
        unflushed, real_fsync = set(), os.fsync

        def fsync(descriptor):
            unflushed.difference_update(
                [p for p in unflushed if os.path.exists(p) and os.path.samestat(os.stat(p), os.fstat(descriptor))]
            )
            real_fsync(descriptor)

        def flush_trees(folders):
            unflushed.difference_update([path for path in unflushed if path.startswith(tuple(map(str, folders)))])

        def watch(event, path):
            if event == "open":
                unflushed.add(path)
            elif event == "os.rename":
                assert not [written for written in unflushed if written.startswith(path)]

        monkeypatch.setattr("os.fsync", fsync)
        for module in ("staging", "vault"):
            monkeypatch.setattr(f"reconciler.host.{module}.flush_trees", flush_trees)
        at_each_step([world.home], watch)
        update(world)
        world.apply()

    assert in_child(scenario) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells that a file is open for writing")
def test_a_write_through_a_handle_from_before_the_swap_is_kept(world):
    update(world)
    with open(world.skills / "alpha/SKILL.md", "ab") as handle:
        world.apply()
        handle.write(MINE)
    assert any(content.endswith(MINE) for content in world.rescued.values())


def test_a_directory_that_goes_during_the_scan_stops_nothing(world, monkeypatch):
    update(world)
    scandir = os.scandir

    def deleting_first(path):
        if str(path) == str(world.skills / "alpha/references"):
            monkeypatch.setattr("os.scandir", scandir)
            shutil.rmtree(path)
        return scandir(path)

    monkeypatch.setattr("os.scandir", deleting_first)
    assert world.apply().actions() == {"alpha": "repair"}
