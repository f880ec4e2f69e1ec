"""A run whose directory is deleted, whose output cannot be written, or that gets a signal."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.world import cli

FULL = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
# Each thread's child holds the pipe that the test reads, and says so once `output_of` feeds it.
POOL = """
import subprocess, sys
from concurrent.futures import ThreadPoolExecutor
from reconciler.cli import boundary, root
from reconciler.git.process import output_of

def fetch(_):
    command = ["sh", "-c", "read line; echo started; sleep 600 & wait"]
    output_of(lambda: subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True), b"go\\n", 600)

def invoke(_):
    with ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(fetch, number) for number in range(4)]
        futures[0].result()

root.invoke = invoke
boundary.main()
"""


def in_shell(words):
    command = ["sh", "-c", f'exec "$0" -m reconciler {words}', sys.executable]
    return subprocess.run(command, capture_output=True, text=True)


def test_an_apply_from_inside_the_skill_that_it_updates(world, monkeypatch):
    world.local("alpha")
    world.apply()
    world.local("alpha", "Better.\n")
    monkeypatch.chdir(world.skills / "alpha")
    assert "1 updated" in cli("--apply", "--state", world.state).out


def test_a_deleted_directory_matters_only_to_relative_paths(world, monkeypatch):
    world.upstream().publish("alpha")
    (world.root / "gone").mkdir()
    monkeypatch.chdir(world.root / "gone")
    shutil.rmtree(world.root / "gone")
    for command in ("add trusted/alpha", "--apply", "status", "check"):
        done = in_shell(f"{command} --state {world.state}")
        assert done.returncode == 0, done.stderr
    assert "the current directory was deleted" in cli("init", code=3).err


@pytest.mark.parametrize(
    "words", [pytest.param("--json >/dev/full", marks=FULL), pytest.param(">/dev/full 2>&1", marks=FULL), ">&-"]
)
def test_an_apply_whose_report_is_lost_exits_3_and_is_recorded(world, words):
    world.local("alpha")
    done = in_shell(f"--apply {words}")
    assert done.returncode == 3
    assert "Traceback" not in done.stderr
    assert "2>&1" in words or "standard output" in done.stderr
    assert world.plan().json["changes"] == []


@pytest.mark.parametrize("redirection", [pytest.param("2>/dev/full", marks=FULL), "2>&-"])
def test_a_warning_that_is_lost_exits_3_and_stops_no_apply(world, redirection):
    world.local("alpha")
    done = in_shell(f"--apply --exit-code {redirection}")
    assert done.returncode == 3
    assert "1 created" in done.stdout
    assert in_shell(f"--apply {redirection}").returncode == 0


@pytest.mark.parametrize("words", ["--version", "--help", "status --format prometheus"])
def test_other_output_that_is_lost(world, words):
    world.local("alpha")
    world.apply()
    done = in_shell(f"{words} >&-")
    assert (done.returncode, "Traceback" in done.stderr) == (3, False)


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGHUP, -1)])
def test_a_signal_ends_the_children_of_every_thread(number, code):
    def usual_signals():
        signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen([sys.executable, "-c", POOL], stdout=subprocess.PIPE, preexec_fn=usual_signals) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"started\n"] * 2
        process.send_signal(number)
        rest, _ = process.communicate(timeout=60)  # the pipe ends once no child holds it
    assert (process.returncode, rest) == (code, b"")
