"""Running one command in a container that can reach only what it was given."""

import os
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from docker import APIClient
from docker.errors import DockerException, NotFound
from docker.types import Mount
from docker.utils.socket import STDERR

from reconciler.containers.attachment import Channel, attached
from reconciler.containers.confined import LABEL, confinement, short_lived_name
from reconciler.containers.engine import engine
from reconciler.containers.images import pull_if_absent
from reconciler.containers.limits import creation_warnings
from reconciler.containers.supervisor import Supervisor
from reconciler.dispatch.running.ending import KILLED, Ending as Ending, EndingEvidence, ending_of
from reconciler.dispatch.running.launch import Launch
from reconciler.model.spec import SandboxLimits
from reconciler.model.text import printable

_GRACE_SECONDS = 10


class Streams(NamedTuple):
    stdin: int | None  # a file descriptor
    stdout: Callable[[bytes], None]
    stderr: Callable[[bytes], None]  # as with `docker run`, it also hears of a pull


def run_sandboxed(launch: Launch, limits: SandboxLimits, streams: Streams) -> Ending:
    supervisor = Supervisor(streams.stderr)
    with engine() as api:
        pull_if_absent(api, limits.image, lambda news: streams.stderr(f"reconcile: {printable(news)}\n".encode()))
        with short_lived_name(api, limits.timeout + _GRACE_SECONDS) as name:
            warnings = _create(api, name, launch, limits, supervisor.command(launch.command, launch.variables))
            evidence = _attend(api, name, limits.timeout, streams, supervisor)
    return ending_of(evidence, limits.memory, warnings)


def _create(api: APIClient, name: str, launch: Launch, limits: SandboxLimits, command: Sequence[str]) -> list[str]:
    """Returns warnings."""
    mounts = [Mount(bind.inside, str(bind.folder), "bind", read_only=not bind.writable) for bind in launch.binds]
    created = api.create_container(
        limits.image,
        name=name,
        entrypoint=list(command[:1]),
        command=list(command[1:]),
        environment=dict(launch.variables),
        user=launch.user,
        working_dir=launch.working_folder,
        stdin_open=True,
        labels={LABEL: "1"},
        host_config=confinement(api, network=launch.network, memory=limits.memory, mounts=mounts),
        use_config_proxy=False,
    )
    return creation_warnings(api, name, created, memory=limits.memory)


def _attend(api: APIClient, name: str, seconds: int, streams: Streams, supervisor: Supervisor) -> EndingEvidence:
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
                (supervisor.write if stream == STDERR else streams.stdout)(data)
            supervisor.flush()
            code = int(api.wait(name)["StatusCode"])
        saw_oom = bool(api.inspect_container(name)["State"].get("OOMKilled"))
    except NotFound:
        if not expired.is_set():
            raise
        code, saw_oom = KILLED, False  # our output was read so slowly that the reaper removed the container first
    finally:
        timer.cancel()
    return EndingEvidence(code=code, expired=expired.is_set(), report=supervisor.report, engine_saw_oom=saw_oom)


def _feed(stdin: int | None, connection: Channel) -> None:
    with suppress(OSError):  # a script need not read its input
        while stdin is not None and (data := os.read(stdin, 65536)):
            connection.sendall(data)
    with suppress(OSError):
        connection.shutdown(socket.SHUT_WR)
