"""Running one command in a container that can reach only what it was given."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Literal, NamedTuple

from docker import APIClient
from docker.errors import DockerException, NotFound
from docker.types import Mount
from docker.utils.socket import STDERR

from reconciler.containers.confined import LABEL, attached, confinement, pull_if_absent, short_lived_name
from reconciler.containers.engine import engine
from reconciler.dispatch.launch import Launch
from reconciler.model.spec import SandboxLimits

TIMED_OUT = 124  # the exit code of timeout(1)
_KILLED = 137
_GRACE_SECONDS = 10


class Streams(NamedTuple):
    stdin: int | None  # a file descriptor
    stdout: Callable[[bytes], None]
    stderr: Callable[[bytes], None]


class Ending(NamedTuple):
    code: int
    limit: Literal["time", "memory"] | None = None  # the limit that stopped the container, if any


def run_sandboxed(launch: Launch, limits: SandboxLimits, streams: Streams) -> Ending:
    with engine() as api, ExitStack() as stack:
        pull_if_absent(api, limits.image)
        name = stack.enter_context(short_lived_name(api, limits.timeout + _GRACE_SECONDS))
        _create(api, name, launch, limits)
        return _attend(api, name, limits.timeout, streams)


def _create(api: APIClient, name: str, launch: Launch, limits: SandboxLimits) -> None:
    mounts = [Mount(bind.inside, str(bind.folder), "bind", read_only=not bind.writable) for bind in launch.binds]
    api.create_container(
        limits.image,
        name=name,
        entrypoint=list(launch.command[:1]),
        command=list(launch.command[1:]),
        environment=dict(launch.variables),
        user=launch.user,
        working_dir=launch.working_folder,
        stdin_open=True,
        labels={LABEL: "1"},
        host_config=confinement(api, network=launch.network, memory=limits.memory, mounts=mounts),
        use_config_proxy=False,
    )


def _attend(api: APIClient, name: str, seconds: int, streams: Streams) -> Ending:
    """Start the container, and relay its input and output until it ends."""
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        with suppress(DockerException, OSError):
            api.kill(name)

    timer = threading.Timer(seconds, expire)
    try:
        with attached(api, name) as attachment:
            api.start(name)
            timer.start()
            threading.Thread(target=_feed, args=(streams.stdin, attachment.stdin), daemon=True).start()
            for stream, data in attachment.frames:
                (streams.stderr if stream == STDERR else streams.stdout)(data)
            code = int(api.wait(name)["StatusCode"])
    except NotFound:
        if not expired.is_set():
            raise
        code = _KILLED  # our output was read so slowly that the reaper removed the container first
    finally:
        timer.cancel()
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
