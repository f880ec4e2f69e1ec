"""A client for Hermes's API server. Each method stands for one request, and none retries."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar
from urllib.parse import quote

import httpx

from reconciler.hermes import api_replies as replies, sessions as records
from reconciler.hermes.api_replies import (
    BusyError,
    GatewayError,
    InDoubtError,
    NotFoundError,
    Process,
    Reply,
    RunEvent,
    RunState,
    SessionAddress,
    UnreachableError,
)
from reconciler.hermes.sessions import Message, Session, Transcript
from reconciler.http_proxy import proxy_for, unusable_settings
from reconciler.model.errors import InputError
from reconciler.model.worker import Worker
from reconciler.storage.records import MALFORMED

T = TypeVar("T")

FALLBACK_KEY_VARIABLE = "HERMES_API_KEY"
QUICK_SECONDS = 30
_LAST_PORT = 65_535
_MESSAGES_A_PAGE, _SESSIONS_A_PAGE = 500, 200


@dataclass(frozen=True)
class Gateway:
    endpoint: str
    key_variable: str
    client: httpx.Client = field(repr=False)

    @classmethod
    def of(cls, worker: Worker) -> Self:
        variable, key = _key(worker)
        endpoint = worker.endpoint.rstrip("/").removesuffix("/v1")
        try:
            url = httpx.URL(endpoint)
        except (httpx.InvalidURL, UnicodeError) as error:
            raise InputError("bad_worker", f"the endpoint is no URL: {error}", "Correct it.") from None
        if (url.port or 0) > _LAST_PORT:  # the resolver would wrap it around to a different, valid port
            raise InputError("bad_worker", f"there is no port {url.port}", "Correct the worker's `endpoint`.")
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        client = httpx.Client(headers=headers, transport=_transport(url))
        return cls(endpoint, variable, client)

    def process(self) -> Process:
        """The gateway's process id and version, if it reports them. The request also checks the key."""
        with suppress(NotFoundError):
            return self._call("GET", "/health/detailed", replies.process)
        with suppress(GatewayError):
            return self._call("GET", "/health", replies.process)
        return Process()

    def toolsets(self) -> Mapping[str, tuple[str, ...]]:
        """The tools of each toolset. Empty for Hermes 0.13, which does not report them."""
        try:
            return self._call("GET", "/v1/toolsets", replies.toolsets)
        except NotFoundError:
            return {}

    def chat(self, message: str, to: SessionAddress, request_id: str, timeout: float) -> Reply:
        body = {"messages": [{"role": "user", "content": message}], **_route(to)}
        headers = {**_identity(to), "Idempotency-Key": request_id}
        return self._call("POST", "/v1/chat/completions", replies.completion, body, headers, timeout)

    def respond(self, message: str, to: SessionAddress, request_id: str, timeout: float) -> Reply:
        body: dict[str, Any] = {"input": message, **_route(to)}
        body |= {"conversation": to.conversation} if to.conversation else {"store": False}
        headers = {**_identity(to._replace(session_id=None)), "Idempotency-Key": request_id}
        return self._call("POST", "/v1/responses", replies.response, body, headers, timeout)

    def transcript(self, session_id: str, back_to: str = "") -> Transcript | None:
        """None when this gateway does not show transcripts. A newer Hermes pages them: `back_to` is text to reach."""
        found: tuple[Message, ...] = ()
        while True:
            path = f"/api/sessions/{_segment(session_id)}/messages"
            try:
                page = self._call(
                    "GET", path + (f"?order=latest&offset={len(found)}" if found else ""), records.messages
                )
            except NotFoundError as error:
                return Transcript(()) if error.code == "session_not_found" else None
            known = {message.id for message in found}
            earlier = tuple(message for message in page if message.id not in known)
            found = earlier + found
            if len(page) != _MESSAGES_A_PAGE or not earlier or (back_to and Transcript(found).since(back_to)):
                return Transcript(found)

    def session(self, session_id: str) -> Session | None:
        try:
            return self._call("GET", f"/api/sessions/{_segment(session_id)}", records.session)
        except NotFoundError:
            return None

    def sessions_since(self, time: float) -> list[Session]:
        """Those that were active since then, with the sessions of delegated agents."""
        found: list[Session] = []
        while True:
            query = f"include_children=true&limit={_SESSIONS_A_PAGE}&offset={len(found)}"
            found += (page := self._call("GET", f"/api/sessions?{query}", records.sessions))
            if len(page) < _SESSIONS_A_PAGE or page[-1].last_active < time:
                return [session for session in found if session.last_active >= time]

    def start_run(self, message: str, to: SessionAddress) -> str:
        body = {"input": message, "session_id": to.session_id, **_route(to)}
        return self._call("POST", "/v1/runs", replies.run_id, body, _identity(to))

    def run_events(self, run_id: str, timeout: float) -> Iterator[RunEvent]:
        """Stream a run's events until it ends. Hermes sends each event only once."""
        url = f"{self.endpoint}/v1/runs/{_segment(run_id)}/events"
        with self._translating_errors(), self.client.stream("GET", url, timeout=timeout) as response:
            if not response.is_success:
                response.read()
                raise self._refusal(response)
            for line in response.iter_lines():
                if line.startswith("data:"):
                    event = replies.run_event(json.loads(line.removeprefix("data:")))
                    if event.kind in ("run.completed", "run.failed", "run.cancelled", "run.interrupted"):
                        return
                    yield event

    def run_state(self, run_id: str) -> RunState:
        return self._call("GET", f"/v1/runs/{_segment(run_id)}", replies.run_state)

    def answer_approval(self, run_id: str, *, grant: bool) -> None:
        body = {"choice": "once" if grant else "deny"}
        self._call("POST", f"/v1/runs/{_segment(run_id)}/approval", id, body)

    def stop_run(self, run_id: str) -> None:
        self._call("POST", f"/v1/runs/{_segment(run_id)}/stop", id, {})

    def _call(
        self,
        method: str,
        path: str,
        decode: Callable[[httpx.Response], T],
        body: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        timeout: float = QUICK_SECONDS,
    ) -> T:
        with self._translating_errors():
            response = self.client.request(
                method,
                self.endpoint + path,
                content=None if body is None else json.dumps(body),
                headers=headers,
                timeout=httpx.Timeout(timeout, connect=10),
            )
            if not response.is_success:
                raise self._refusal(response)
            return decode(response)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.UnsupportedProtocol) as error:
            message = f"no Hermes gateway answers at {self.endpoint} ({error})"
            remedy = "Start it with API_SERVER_ENABLED=true `hermes gateway run`, or correct `endpoint`."
            raise UnreachableError("gateway_down", message, remedy) from None
        except httpx.HTTPError as error:
            message = f"the gateway at {self.endpoint} did not finish its answer ({type(error).__name__})"
            raise InDoubtError("gateway_lost", message, "Check the gateway's log.") from None
        except MALFORMED:
            message = f"the server at {self.endpoint} does not answer like Hermes"
            raise GatewayError("gateway", message, "Check the worker's `endpoint`.") from None

    def _refusal(self, response: httpx.Response) -> GatewayError | InDoubtError:
        status = response.status_code
        code, detail = replies.error(response)
        message = f"the gateway at {self.endpoint} answered HTTP {status}: {detail or response.reason_phrase}"
        if status in (502, 504) and not detail:  # a proxy gave up waiting, and Hermes may still be working
            return InDoubtError("gateway_lost", message, "Check the gateway's log, and the proxy's.")
        if status in (401, 403):
            remedy = f"Set {self.key_variable} to the gateway's API_SERVER_KEY."
            return GatewayError("gateway_key", message, remedy)
        if status == 429:
            return BusyError(message, response.headers.get("Retry-After", ""))
        if status in (404, 405, 501):
            return NotFoundError(code or "gateway", message, "Check the worker's `endpoint`.")
        return GatewayError("gateway", message, "Check the gateway's log.")


def _key(worker: Worker) -> tuple[str, str]:
    for variable in (worker.api_key_env, FALLBACK_KEY_VARIABLE):
        if key := os.environ.get(variable, "").strip():
            if not (key.isascii() and key.isprintable()):
                message = f"{variable} holds characters that no HTTP header can carry"
                raise InputError("bad_key", message, "Set it to the gateway's API_SERVER_KEY.")
            return variable, key
    message = f"worker '{worker.id}' has no key: {worker.api_key_env} is not set, nor {FALLBACK_KEY_VARIABLE}"
    raise InputError("no_key", message, f"Set {worker.api_key_env} to the gateway's API_SERVER_KEY.")


def _route(to: SessionAddress) -> dict[str, str]:
    """No name is neutral: Hermes passes any but its profile's own on to the provider."""
    return {"model": to.model} if to.model else {}


def _identity(to: SessionAddress) -> dict[str, str]:
    headers = {"X-Hermes-Session-Id": to.session_id, "X-Hermes-Session-Key": to.session_key}
    return {name: value for name, value in headers.items() if value}


def _segment(text: str) -> str:
    return quote(text, safe="")


def _transport(url: httpx.URL) -> httpx.HTTPTransport:
    try:
        return httpx.HTTPTransport(
            proxy=proxy_for(url.scheme, url.host, url.port),
            verify=url.scheme == "https",  # loading certificates takes longer than a whole request
            # on a stale connection, we could not tell whether a turn had arrived
            limits=httpx.Limits(max_keepalive_connections=0),
        )
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        raise InputError(*unusable_settings("usage", url.host, error)) from None
