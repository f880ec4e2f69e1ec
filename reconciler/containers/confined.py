"""Making a container that has no privileges, and being sure that it goes."""

import os
import resource
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from docker import APIClient
from docker.errors import NotFound
from docker.types import HostConfig, LogConfig, Mount, Ulimit
from docker.utils import parse_bytes

from reconciler.containers.limits import PROCESSES
from reconciler.containers.reaper import reaper

LABEL = "hermes-reconciler.sandbox"
_SCRATCH_BYTES = 1024**3
_USER_PROCESSES = 4096
_OPEN_FILES = 1024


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
    # SELinux denies a container the host's files unless they are relabelled, which would outlast the run.
    unlabelled = ["label=disable"] if mounts else []
    return api.create_host_config(
        mounts=list(mounts),
        read_only=True,
        tmpfs={"/tmp": f"rw,exec,nosuid,nodev,mode=1777,size={_scratch_bytes(memory)}"},  # Docker assumes noexec
        network_mode="bridge" if network else "none",
        cap_drop=["ALL"],
        security_opt=["no-new-privileges", *unlabelled],
        mem_limit=memory,
        memswap_limit=memory,
        pids_limit=PROCESSES,
        ulimits=[
            Ulimit(name="nofile", soft=_OPEN_FILES, hard=_OPEN_FILES),
            Ulimit(name="nproc", soft=_process_allowance(), hard=_process_allowance()),
        ],
        log_config=LogConfig(type="none"),  # or endless output would fill the host's disk
    )


def _scratch_bytes(memory: str | None) -> int:
    """/tmp counts against the memory limit. With some left over, filling it gets an error and not a kill."""
    return int(parse_bytes(memory)) * 3 // 4 if memory else _SCRATCH_BYTES


def _process_allowance() -> int:
    """The `nproc` limit. It counts all of a user's processes on the host, and cannot exceed the engine's own."""
    allowed = resource.getrlimit(resource.RLIMIT_NPROC)[0]
    return _USER_PROCESSES if allowed == resource.RLIM_INFINITY else min(allowed, _USER_PROCESSES)
