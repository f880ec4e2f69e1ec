"""The container engine: Docker, or Podman serving Docker's API."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

import docker
from docker.context import ContextAPI
from docker.context.config import get_current_context_name
from docker.errors import APIError, DockerException

from reconciler.model.errors import DegradedError
from reconciler.model.progress import without_credentials

_SECONDS = 60


def engine_address() -> str:
    """Where `engine` connects, for a message: DOCKER_HOST, else Docker's current context."""
    if address := os.environ.get("DOCKER_HOST"):
        return without_credentials(address)
    name = os.environ.get("DOCKER_CONTEXT") or get_current_context_name()
    remedy = "Choose another with `docker context use` or DOCKER_CONTEXT, or set DOCKER_HOST."
    try:
        context = ContextAPI.get_context(name)
        address = context.Host if context else None
    except Exception as error:  # the SDK raises this very class
        raise DegradedError("no_engine", f"the Docker context '{name}' cannot be read", remedy) from error
    if not address:  # the SDK would turn to the default socket, which is another engine
        raise DegradedError("no_engine", f"the Docker context '{name}' does not exist, or names no engine", remedy)
    return f"{without_credentials(address).removeprefix('http+')} (the Docker context '{name}')"


@contextmanager
def engine(timeout: int = _SECONDS) -> Iterator[docker.APIClient]:
    """Connect to the engine. Inside the block, any failure of the engine is raised as a `DegradedError`."""
    address = engine_address()
    try:
        client = docker.from_env(timeout=timeout)
    except (DockerException, OSError, ValueError) as error:
        remedy = "Start Docker or Podman, or set DOCKER_HOST to its socket. Nothing was run on the host."
        raise DegradedError(
            "no_engine", f"no container engine answers at {address}: {_first_cause(error)}", remedy
        ) from error
    with closing(client):
        try:
            yield client.api
        except BrokenPipeError:
            raise  # the reader of our output has closed the pipe, which is not the engine's fault
        except (DockerException, OSError) as error:
            reason = error.explanation if isinstance(error, APIError) else error
            remedy = "Check the engine and policy.sandbox, then try again."
            raise DegradedError("engine", f"the container engine failed: {reason}", remedy) from error


def engine_info(timeout: int) -> Mapping[str, Any]:
    """What the engine says of itself. That is nothing behind a proxy which passes on only some requests."""
    with engine(timeout) as api:
        api.ping()
        try:
            info: Mapping[str, Any] = api.info()
        except (DockerException, OSError, ValueError):
            return {}
        return info


def _first_cause(error: BaseException) -> str:
    """Such as a permission or a certificate, under the SDK's several wrappings."""
    while cause := error.__cause__ or error.__context__:
        error = cause
    return without_credentials(getattr(error, "strerror", None) or str(error))


def engine_answers() -> bool:
    try:
        with engine(timeout=5) as api:
            return bool(api.ping())
    except DegradedError:
        return False
