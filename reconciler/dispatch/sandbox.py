"""Running one command in a container that can reach only what it was given."""

import os
import resource
import socket
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Literal, NamedTuple

from docker import APIClient
from docker.errors import DockerException, NotFound
from docker.types import LogConfig, Mount, Ulimit
from docker.utils.socket import STDERR, frames_iter

from reconciler.dispatch.engine import engine
from reconciler.dispatch.launch import SKILL, WORK, Launch
from reconciler.dispatch.reaper import reaper
from reconciler.model.spec import SandboxLimits

LABEL = "hermes-reconciler.sandbox"
TIMED_OUT = 124  # the exit code of timeout(1)
_KILLED = 137
_PROCESSES = 256
_USER_PROCESSES = 4096
_OPEN_FILES = 1024
_GRACE_SECONDS = 10


class Streams(NamedTuple):
    stdin: int | None  # a file descriptor
    stdout: Callable[[bytes], None]
    stderr: Callable[[bytes], None]


class Ending(NamedTuple):
    code: int
    limit: Literal["time", "memory"] | None = None  # the limit that stopped the container, if any


def run_sandboxed(launch: Launch, limits: SandboxLimits, streams: Streams) -> Ending:
    name = f"reconcile-{os.urandom(8).hex()}"
    with engine() as api, ExitStack() as stack:
        try:
            api.inspect_image(limits.image)  # type: ignore[no-untyped-call]
        except NotFound:
            api.pull(limits.image)
        empty = stack.enter_context(tempfile.TemporaryDirectory()) if launch.hidden else ""
        stack.enter_context(reaper(name, limits.timeout + _GRACE_SECONDS))
        stack.callback(_remove, api, name)
        _create(api, name, launch, limits, empty)
        return _attend(api, name, limits.timeout, streams)


def _create(api: APIClient, name: str, launch: Launch, limits: SandboxLimits, empty: str) -> None:
    mounts = [Mount(SKILL, str(launch.skill_folder), "bind", read_only=True)]
    if launch.work_folder:
        mounts.append(Mount(WORK, str(launch.work_folder), "bind"))
    mounts += [Mount(directory, empty, "bind", read_only=True) for directory in launch.hidden]
    confinement = api.create_host_config(
        mounts=mounts,
        read_only=True,
        tmpfs={"/tmp": "rw,nosuid,nodev,mode=1777"},  # counted against the memory limit
        network_mode="bridge" if launch.network else "none",
        cap_drop=["ALL"],
        security_opt=["no-new-privileges"],
        mem_limit=limits.memory,
        memswap_limit=limits.memory,
        pids_limit=_PROCESSES,
        ulimits=[
            Ulimit(name="nofile", soft=_OPEN_FILES, hard=_OPEN_FILES),
            Ulimit(name="nproc", soft=_process_allowance(), hard=_process_allowance()),
        ],
        log_config=LogConfig(type="none"),  # or endless output would fill the host's disk
    )
    api.create_container(
        limits.image,
        name=name,
        entrypoint=list(launch.command[:1]),
        command=list(launch.command[1:]),
        environment=dict(launch.variables),
        user=launch.user,
        working_dir=WORK if launch.work_folder else SKILL,
        stdin_open=True,
        labels={LABEL: "1"},
        host_config=confinement,
        use_config_proxy=False,
    )


def _process_allowance() -> int:
    """The `nproc` limit. It counts all of a user's processes on the host, and cannot exceed the engine's own."""
    allowed = resource.getrlimit(resource.RLIMIT_NPROC)[0]
    return _USER_PROCESSES if allowed == resource.RLIM_INFINITY else min(allowed, _USER_PROCESSES)


def _attend(api: APIClient, name: str, seconds: int, streams: Streams) -> Ending:
    """Start the container, and relay its input and output until it ends."""
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        with suppress(DockerException, OSError):
            api.kill(name)

    attached: Any = api.attach_socket(name, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1})
    connection = getattr(attached, "_sock", attached)
    connection.settimeout(None)
    timer = threading.Timer(seconds, expire)
    try:
        api.start(name)
        timer.start()
        threading.Thread(target=_feed, args=(streams.stdin, connection), daemon=True).start()
        for stream, data in frames_iter(attached, tty=False):  # type: ignore[no-untyped-call]
            (streams.stderr if stream == STDERR else streams.stdout)(data)
        code = int(api.wait(name)["StatusCode"])
    except NotFound:
        if not expired.is_set():
            raise
        code = _KILLED  # our output was read so slowly that the reaper removed the container first
    finally:
        timer.cancel()
        attached._response.close()
    if expired.is_set() and code == _KILLED:
        return Ending(TIMED_OUT, "time")
    out_of_memory = code == _KILLED and api.inspect_container(name)["State"].get("OOMKilled")
    return Ending(code, "memory" if out_of_memory else None)


def _feed(stdin: int | None, connection: socket.socket) -> None:
    with suppress(OSError):  # a script need not read its input
        while stdin is not None and (data := os.read(stdin, 65536)):
            connection.sendall(data)
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)


def _remove(api: APIClient, name: str) -> None:
    with suppress(NotFound):
        api.remove_container(name, v=True, force=True)
