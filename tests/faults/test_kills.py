"""Killed at any instant, each skill is wholly old or wholly new, and the next run finishes the job."""

import os
import random
import signal
import time

import pytest

from tests.faults.scenarios import (
    MINE,
    SCENARIOS,
    first_install,
    move,
    publish,
    repair,
    rollback,
    trial,
    visible_skills,
)
from tests.support.children import KILLED, fork, run_until_step, some_steps, wait
from tests.support.world import cli, snapshot, write_files


def kills(subject):
    """Leaves the host as a kill before one step after another leaves it."""
    for step in some_steps(3):
        subject.reset()
        code = run_until_step(step, subject.folders, subject.command)
        if code is None:
            assert step > 20
            return
        assert code == KILLED
        yield


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_kill_at_any_step(world, no_flush, scenario):
    subject = trial(world, scenario)
    for _ in kills(subject):
        subject.assert_whole()
        before = snapshot(world.home)
        world.plan(code=None)
        assert snapshot(world.home) == before
        subject.assert_converges()


def test_a_kill_at_any_step_with_the_skills_on_another_file_system(world, no_flush, elsewhere):
    world.home.mkdir()
    world.skills.symlink_to(elsewhere)
    subject = trial(world, move, elsewhere)
    for _ in kills(subject):
        subject.assert_whole()
        subject.assert_converges()


def test_a_kill_at_any_step_where_folders_cannot_be_exchanged(world, no_flush, monkeypatch):
    monkeypatch.setattr("reconciler.host.staging.exchange", lambda *_: False)
    subject = trial(world, repair)
    for _ in kills(subject):
        assert visible_skills(world) in (subject.before, subject.after, {})
        subject.assert_converges()


def test_after_a_kill_the_state_may_move_on_and_the_agent_may_edit(world, no_flush):
    subject = trial(world, first_install)
    for _ in kills(subject):
        edited = (world.skills / "alpha").exists()
        if edited:
            write_files(world.skills, {"alpha/notes.txt": MINE})
        publish(world, "alpha", "two")
        world.declare("skills", "alpha", config={"region": "us"})
        world.apply()
        assert (world.skills / "alpha/references/two.md").exists()
        assert (MINE in world.rescued.values()) == edited
        first_install(world)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_sigkill_at_random(world, no_flush, scenario):
    subject, chance = trial(world, scenario), random.Random(7)
    subject.reset()
    started = time.monotonic()
    assert wait(fork(lambda: cli(*subject.command).code)) == 0
    duration = time.monotonic() - started
    for _ in range(8):
        subject.reset()
        pid = fork(lambda: cli(*subject.command).code)
        time.sleep(chance.uniform(0, duration))
        os.kill(pid, signal.SIGKILL)
        wait(pid)
        subject.assert_whole()
        subject.assert_converges()


def test_a_plain_apply_finishes_an_interrupted_rollback(world, no_flush):
    subject = trial(world, rollback)
    for _ in kills(subject):
        paused = cli("status", "--json", code=None).json["paused"]
        world.apply(code=1 if paused else 0)
        assert (visible_skills(world) == subject.after) == paused


def test_the_host_name_is_remembered_before_any_skill_is_live(world, no_flush):
    def for_one_group(world):
        first_install(world)
        world.write("groups", {"web": ["web-*"]})
        world.write("workers", {})
        world.declare("skills", "alpha", groups=["web"])
        return "--apply", "--host", "web-1"

    for _ in kills(trial(world, for_one_group)):
        assert "remove" not in world.plan().actions().values()


def test_a_kill_during_a_shared_audit_leaves_no_lock_held(world, monkeypatch):
    first_install(world)
    world.apply()
    for number in range(4):
        world.local(f"large-{number}", files={"notes.md": f"Note {number}.\n" * 30_000})
    parent, (started, tell) = os.getpid(), os.pipe()
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("reconciler.host.inventory._LOCK_SECONDS", 1)

    def stuck_apply():
        def audit(*_):
            if os.getppid() == parent:
                time.sleep(0.5)  # for the child to get going
                os.write(tell, b"x")
            time.sleep(5)

        monkeypatch.setattr("reconciler.audit.engine.audit", audit)
        world.apply()

    pid = fork(stuck_apply)
    os.close(tell)
    assert os.read(started, 1)
    os.kill(pid, signal.SIGKILL)
    wait(pid)
    assert len(world.apply().actions()) == 4
