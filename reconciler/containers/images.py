"""Pulling an image that the engine lacks."""

import json
import os
import re
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from http import HTTPStatus

from docker import APIClient, auth
from docker.errors import DockerException, NotFound
from docker.utils import parse_repository_tag

from reconciler.model.errors import DegradedError, InputError
from reconciler.model.progress import log

_TIMEOUT_VARIABLE = "RECONCILE_PULL_TIMEOUT"
_DEFAULT_SECONDS = 600
_REMINDER_SECONDS = 15
_SLACK_SECONDS = 1  # so that the caller gives up first, and says why


class NoSuchImageError(DegradedError):
    """The registry has no such image, or shows it only to those who are logged in."""


def pull_if_absent(api: APIClient, image: str, say: Callable[[str], None] = log) -> None:
    """`say` hears that a pull has begun, and now and then that it goes on."""
    try:
        api.inspect_image(image)  # type: ignore[no-untyped-call]
    except NotFound:
        _pull_in_time(api, image, say)


def _pull_in_time(api: APIClient, image: str, say: Callable[[str], None]) -> None:
    """In a thread, because neither the engine nor a credential helper has a time limit of its own."""
    seconds, started = _timeout(), time.monotonic()
    pulled: Future[None] = Future()

    def pull() -> None:
        try:
            _pull(api, image, seconds + _SLACK_SECONDS)
        except Exception as error:
            pulled.set_exception(error)
        else:
            pulled.set_result(None)

    say(f"pulling the image {image}")
    threading.Thread(target=pull, daemon=True).start()
    while not wait([pulled], min(_REMINDER_SECONDS, started + seconds - time.monotonic())).done:
        elapsed = time.monotonic() - started
        if elapsed >= seconds:
            remedy = f"Pull it with `docker pull` or `podman pull`, or raise {_TIMEOUT_VARIABLE}."
            raise DegradedError("engine", f"the image {image} was not pulled in {seconds:g} seconds", remedy)
        say(f"still pulling the image {image}, after {elapsed:.0f} seconds")
    pulled.result()


def _pull(api: APIClient, image: str, seconds: float) -> None:
    """The SDK's `pull` waits for ever, and overlooks a failure that comes after the status."""
    deadline = time.monotonic() + seconds
    repository, tag = parse_repository_tag(image)
    headers, remedy = _credentials(api, repository)
    url, query = f"{api.base_url}/v{api.api_version}/images/create", {"fromImage": repository, "tag": tag or "latest"}
    with api.post(url, params=query, headers=headers, stream=True, timeout=seconds) as response:
        if not response.ok:
            failure = NoSuchImageError if response.status_code == HTTPStatus.NOT_FOUND else DegradedError
            try:
                reason = response.json()["message"]
            except (ValueError, KeyError, TypeError):
                reason = response.text.strip() or response.reason
            raise failure("engine", f"the image {image} could not be pulled: {reason}", remedy)
        for line in response.iter_lines():
            if reason := _failure_in(line):
                raise DegradedError("engine", f"the image {image} could not be pulled: {reason}", remedy)
            if time.monotonic() > deadline:
                raise TimeoutError  # the engine gives a pull up when its connection closes


def _failure_in(line: bytes) -> str:
    try:
        event = json.loads(line)
        return str(event.get("error") or event["errorDetail"]["message"])
    except (ValueError, KeyError, TypeError, AttributeError):
        return ""


def _credentials(api: APIClient, repository: str) -> tuple[dict[str, str | bytes], str]:
    """The headers of a pull, and the remedy should it fail. A public image needs no helper that works."""
    registry, _ = auth.resolve_repository_name(repository)
    remedy = "Check the image's name, your login to its registry, and the engine's network and disk."
    try:
        with warnings.catch_warnings(action="ignore"):
            header = auth.get_config_header(api, registry)
    except (DockerException, ValueError, KeyError):
        return {}, f"{remedy} No login was sent: the credential helper in Docker's config.json is missing or failed."
    return ({"X-Registry-Auth": header} if header else {}), remedy


def _timeout() -> float:
    text = os.environ.get(_TIMEOUT_VARIABLE, "")
    if text and not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text):
        raise InputError("usage", f"{_TIMEOUT_VARIABLE} is '{text}'", "Set it to a number of seconds.")
    return float(text or _DEFAULT_SECONDS)
