"""Making a container that has no privileges, attaching to it, and being sure that it goes."""

import os
import resource
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any, NamedTuple

from docker import APIClient
from docker.errors import NotFound
from docker.types import HostConfig, LogConfig, Mount, Ulimit
from docker.utils.socket import frames_iter

from reconciler.containers.reaper import reaper

LABEL = "hermes-reconciler.sandbox"
_PROCESSES = 256
_USER_PROCESSES = 4096
_OPEN_FILES = 1024


class Attachment(NamedTuple):
    stdin: socket.socket
    frames: Iterator[tuple[int, bytes]]  # the number of a stream, and what was written to it


def pull_if_absent(api: APIClient, image: str) -> None:
    try:
        api.inspect_image(image)  # type: ignore[no-untyped-call]
    except NotFound:
        api.pull(image)


@contextmanager
def short_lived_name(api: APIClient, seconds: float | None) -> Iterator[str]:
    """A name whose container is removed when the block ends, when this process is killed, or after `seconds`."""
    name = f"reconcile-{os.urandom(8).hex()}"
    with reaper(name, seconds):
        try:
            yield name
        finally:
            with suppress(NotFound):
                api.remove_container(name, v=True, force=True)


def confinement(api: APIClient, *, network: bool, memory: str | None, mounts: Sequence[Mount] = ()) -> HostConfig:
    return api.create_host_config(
        mounts=list(mounts),
        read_only=True,
        tmpfs={"/tmp": "rw,nosuid,nodev,mode=1777"},  # counted against the memory limit
        network_mode="bridge" if network else "none",
        cap_drop=["ALL"],
        security_opt=["no-new-privileges"],
        mem_limit=memory,
        memswap_limit=memory,
        pids_limit=_PROCESSES,
        ulimits=[
            Ulimit(name="nofile", soft=_OPEN_FILES, hard=_OPEN_FILES),
            Ulimit(name="nproc", soft=_process_allowance(), hard=_process_allowance()),
        ],
        log_config=LogConfig(type="none"),  # or endless output would fill the host's disk
    )


@contextmanager
def attached(api: APIClient, name: str) -> Iterator[Attachment]:
    """Attach before the container starts, or its first output is lost."""
    stream: Any = api.attach_socket(name, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1})
    with closing(stream._response):
        connection = getattr(stream, "_sock", stream)
        connection.settimeout(None)
        yield Attachment(connection, frames_iter(stream, tty=False))  # type: ignore[no-untyped-call]


def _process_allowance() -> int:
    """The `nproc` limit. It counts all of a user's processes on the host, and cannot exceed the engine's own."""
    allowed = resource.getrlimit(resource.RLIMIT_NPROC)[0]
    return _USER_PROCESSES if allowed == resource.RLIM_INFINITY else min(allowed, _USER_PROCESSES)
