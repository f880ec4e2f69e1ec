"""Requests through the `openai` SDK, which retries them. Importing this imports the SDK, which is slow."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx2
import openai

from reconciler import __version__
from reconciler.http_proxy import proxy_for, unusable_settings
from reconciler.llm import replies
from reconciler.llm.endpoint import Endpoint, TooLongError
from reconciler.model.errors import DegradedError

RETRIES = 3
TIMEOUT_SECONDS = 120
_CONNECT_SECONDS = 10
_LAST_PORT = 65_535


class _OpenAI(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The SDK's own take in OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS."""
        return {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": f"hermes-reconciler/{__version__}",
        }


class Chat:
    """Questions to one model. A `response_format` that its server has refused is not asked for again."""

    def __init__(self, endpoint: Endpoint, sdk: openai.OpenAI) -> None:
        self._endpoint = endpoint
        self._sdk = sdk
        self._refused_formats = 0
        self.tokens = (0, 0)  # sent and received

    def complete(self, system: str, user: str, schema: Mapping[str, Any]) -> str:
        formats: list[Any] = [
            {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}},
            {"type": "json_object"},
            openai.omit,
        ]
        while True:
            wanted = formats[self._refused_formats]
            try:
                return replies.text_of(self._endpoint, self._post(system, user, wanted))
            except openai.APIStatusError as refused:
                error = replies.error_of(self._endpoint, refused.status_code, refused.response.content)
                if isinstance(error, TooLongError) or wanted is openai.omit or not _may_be_the_format(refused):
                    raise error from None
                self._refused_formats += 1
            except openai.APITimeoutError:
                remedy = f"Check the server, or name a faster model in {self._endpoint.model_variable}."
                raise self._endpoint.failure("did not answer in time", remedy) from None
            except (openai.APIConnectionError, httpx2.HTTPError) as error:
                # Only the type is shown. The text may hold the key or a proxy's password.
                what = f"cannot be reached ({type(error.__cause__ or error).__name__})"
                remedy = f"Check {self._endpoint.url_variable}, the server and the network, then run it again."
                raise self._endpoint.failure(what, remedy) from None

    def _post(self, system: str, user: str, response_format: Any) -> bytes:
        response = self._sdk.chat.completions.with_raw_response.create(
            model=self._endpoint.model,
            messages=[{"role": "system", "content": system}, {"role": "user", "content": _encodable(user)}],
            response_format=response_format,
            extra_headers={} if self._endpoint.key else {"Authorization": openai.omit},
        )
        sent, received = replies.tokens_of(response.http_response.content)
        self.tokens = self.tokens[0] + sent, self.tokens[1] + received
        return response.http_response.content


@contextmanager
def chat_with(endpoint: Endpoint) -> Iterator[Chat]:
    url = _url(endpoint)
    try:
        transport = httpx2.HTTPTransport(proxy=proxy_for(url.scheme, url.host, url.port))
    except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
        raise DegradedError(*unusable_settings("llm", url.host, error)) from None
    # For each argument that is left out, the SDK reads an OPENAI_* variable.
    with _OpenAI(
        base_url=url,
        api_key=endpoint.key or "never sent",
        admin_api_key="",
        max_retries=RETRIES,
        timeout=httpx2.Timeout(TIMEOUT_SECONDS, connect=_CONNECT_SECONDS),
        http_client=httpx2.Client(transport=transport, follow_redirects=False),
    ) as sdk:
        yield Chat(endpoint, sdk)


def _url(endpoint: Endpoint) -> httpx2.URL:
    remedy = "Set it to the URL before /chat/completions."
    error = DegradedError("llm", f"{endpoint.url_variable} is not an HTTP or HTTPS URL", remedy)
    try:
        url = httpx2.URL(endpoint.base_url)
        url.host.encode("idna")  # as the resolver will
    except (httpx2.InvalidURL, UnicodeError):
        raise error from None
    if url.scheme not in ("http", "https") or not url.host:
        raise error
    if (url.port or 0) > _LAST_PORT:  # the resolver would wrap it around to a different, valid port
        raise error
    return url


def _may_be_the_format(refused: openai.APIStatusError) -> bool:
    return refused.status_code in (400, 422) or "response_format" in refused.response.text


def _encodable(text: str) -> str:
    """With lone surrogates spelled out."""
    return text.encode(errors="backslashreplace").decode()
