"""The container engine: Docker, or Podman serving Docker's API."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import docker
from docker.errors import APIError, DockerException

from reconciler.model.errors import DegradedError

_SECONDS = 60


@contextmanager
def engine(timeout: int = _SECONDS) -> Iterator[docker.APIClient]:
    """Connect to the engine. Inside the block, any failure of the engine is raised as a `DegradedError`."""
    try:
        client = docker.from_env(timeout=timeout)
    except (DockerException, OSError, ValueError) as error:
        remedy = "Start Docker or Podman, and set DOCKER_HOST to its socket. Nothing was run on the host."
        raise DegradedError("no_engine", "no container engine answers", remedy) from error
    with closing(client):
        try:
            yield client.api
        except BrokenPipeError:
            raise  # the reader of our output has closed the pipe, which is not the engine's fault
        except (DockerException, OSError) as error:
            reason = error.explanation if isinstance(error, APIError) else error
            remedy = "Check the engine and policy.sandbox, then try again."
            raise DegradedError("engine", f"the container engine failed: {reason}", remedy) from error


def engine_answers() -> bool:
    try:
        with engine(timeout=5) as api:
            return bool(api.ping())
    except DegradedError:
        return False
