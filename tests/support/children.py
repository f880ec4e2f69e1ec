"""Running the product in a child process that can be stopped at a chosen file-system step."""

import ctypes
import itertools
import os
import sys
import tempfile
import traceback
import zlib
from pathlib import Path

from tests.support.world import World, cli

KILLED = 137
NOBODY = 65534
_DROP_FROM_BOUNDING_SET, _CAPABILITIES_VERSION = 24, 0x20080522
_STEPS = {"os.rename", "os.mkdir", "os.remove", "os.rmdir", "os.chmod", "reconciler.exchange"}


def fork(work):
    """Start `work` in a child, whose exit code is what `work` returns."""
    pid = os.fork()
    if pid == 0:
        try:
            os._exit(work() or 0)
        except BaseException:
            os.write(2, traceback.format_exc().encode())
            os._exit(99)
    return pid


def wait(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def in_child(work):
    return wait(fork(work))


def as_unprivileged_user(scenario):
    """Run `scenario(world)` as whoever runs the tests. Root may write anywhere, so for root it runs as nobody."""
    with tempfile.TemporaryDirectory() as scratch:

        def work():
            Path(scratch, "gitconfig").write_text(
                Path(os.environ["GIT_CONFIG_GLOBAL"]).read_text().partition("[url")[0]
            )
            drop_privileges(scratch, f"{scratch}/gitconfig")
            os.chdir(scratch)
            os.environ.update(
                HOME=scratch,
                HERMES_HOME=f"{scratch}/hermes",
                XDG_CACHE_HOME=f"{scratch}/cache",
                GIT_CONFIG_GLOBAL=f"{scratch}/gitconfig",
            )
            scenario(World(Path(scratch)))

        assert in_child(work) == 0


def drop_privileges(*owned):
    """Root becomes nobody, who is given `owned`."""
    if os.geteuid() == 0:
        for path in owned:
            os.chown(path, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def give_up_capabilities():
    """So that file modes bind root too."""
    if os.geteuid() == 0:
        libc = ctypes.CDLL(None)
        for capability in range(64):
            libc.prctl(_DROP_FROM_BOUNDING_SET, capability, 0, 0, 0)
        assert libc.capset((ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()) == 0


def at_each_step(folders, act):
    """From now on, call `act(event, path)` before this process changes anything below `folders`."""
    prefixes, busy = tuple(map(str, folders)), []

    def hook(event, arguments):
        is_step = event in _STEPS or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if is_step and not busy and str(arguments[0]).startswith(prefixes):
            busy.append(True)
            try:
                act(event, str(arguments[0]))
            finally:
                busy.clear()

    sys.addaudithook(hook)


def some_steps(stride):
    """One step in `stride`, from a start that differs from test to test. `make soak` takes every step."""
    if os.environ.get("RECONCILE_TEST_EVERY_STEP"):
        return itertools.count()
    return itertools.count(zlib.crc32(os.environ["PYTEST_CURRENT_TEST"].encode()) % stride, stride)


def run_until_step(number, folders, arguments, fault=None):
    """Run a command whose step `number` kills it, or raises `fault`. None when it has fewer steps."""
    steps, reached = itertools.count(), []

    def act(_event, _path):
        if next(steps) == number:
            reached.append(True)
            if fault:
                raise fault
            os._exit(KILLED)

    def work():
        at_each_step(folders, act)
        code = cli(*arguments, code=None).code
        return code if reached else 100

    code = in_child(work)
    return None if code == 100 else code
