"""GET requests within the allowlist and within limits. Importing this imports httpx, which is slow."""

import gzip
import hashlib
import io
import time
import zlib
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import NamedTuple

import httpx

from reconciler import __version__
from reconciler.model import limits
from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.sources.allowlist import Allowlist, plain
from reconciler.sources.source import Access

SILENCE_SECONDS = 30.0
DOWNLOAD_SECONDS = 300.0
_MOST_REDIRECTS = 10
_TRY_LATER = (408, 425, 429)
_ABSENT = (404, 410)
_HEADERS = {"User-Agent": f"hermes-reconciler/{__version__}", "Accept-Encoding": "identity"}


class Download(NamedTuple):
    url: str  # after any redirects
    body: bytes


class NotServedError(InputError):
    """The server answered, and has nothing for us there."""


class AbsentError(NotServedError):
    """It says that there is no such thing, and not that we may not have it."""


class Web:
    """Several threads may use one."""

    def __init__(self, access: Access) -> None:
        self._allowlist = Allowlist(access.location, access.downloads)
        self._existed = access.existed
        self._client = _new_client()

    def close(self) -> None:
        self._client.close()

    def get(self, address: str, most_bytes: int, *, named_by: str = "", sha256: str = "") -> Download:
        """`address` may be relative to `named_by`. `sha256` is what the body is expected to have."""
        previous = httpx.URL(named_by or self._allowlist.home)
        deadline = time.monotonic() + DOWNLOAD_SECONDS
        for _ in range(_MOST_REDIRECTS + 1):
            try:
                url = previous.join(address)
                self._allowlist.require(url, previous)
                with self._client.stream("GET", url) as response:
                    if not response.has_redirect_location:
                        _require_success(response)
                        return Download(str(url), _body(response, most_bytes, deadline, sha256))
            except httpx.HTTPError as error:
                raise self._unreachable(url, error) from error
            except (httpx.InvalidURL, ValueError, OverflowError) as error:
                message = f"{plain(previous)} leads to an address that is no URL"
                raise InputError("bad_url", message, "Tell its publisher.") from error
            previous, address = url, response.headers["Location"]
        message = f"{plain(previous)} redirects more than {_MOST_REDIRECTS} times"
        raise InputError("limit", message, "Tell its publisher.")

    def _unreachable(self, url: httpx.URL, error: httpx.HTTPError) -> ReconcilerError:
        message = f"cannot fetch {plain(url)}: {str(error)[:200] or type(error).__name__}"
        if "CERTIFICATE_VERIFY_FAILED" not in str(error):
            return DegradedError("unreachable", message, "Check the network, then try again.")
        error_type = DegradedError if self._existed else InputError
        return error_type("unreachable", message, "Check the URL. Name a private authority's file in SSL_CERT_FILE.")


def _new_client() -> httpx.Client:
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=()))
    try:
        return httpx.Client(headers=_HEADERS, cookies=no_cookies, timeout=SILENCE_SECONDS, follow_redirects=False)
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        # The error's own text may hold a proxy's password.
        message = f"the environment's proxy or certificate settings cannot be used ({type(error).__name__})"
        remedy = "Check SSL_CERT_FILE, and that HTTPS_PROXY and ALL_PROXY name an HTTP proxy."
        raise InputError("usage", message, remedy) from None


def _require_success(response: httpx.Response) -> None:
    if response.status_code == httpx.codes.OK:
        return
    message = f"{plain(response.url)} answered with HTTP {response.status_code}"
    if response.is_server_error or response.status_code in _TRY_LATER:
        raise DegradedError("unreachable", message, "Try again later.")
    error_type = AbsentError if response.status_code in _ABSENT else NotServedError
    raise error_type("not_found", message, "Tell the publisher of the index.")


def _body(response: httpx.Response, most_bytes: int, deadline: float, sha256: str) -> bytes:
    body = _raw_body(response, most_bytes, deadline)
    # Some servers compress unasked, and others call a .tar.gz itself gzip-encoded.
    if response.headers.get("Content-Encoding", "").lower() != "gzip" or hashlib.sha256(body).hexdigest() == sha256:
        return body
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(most_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise httpx.DecodingError("its gzip encoding is damaged") from error
    _check_size(response, len(body), most_bytes)
    return body


def _raw_body(response: httpx.Response, most_bytes: int, deadline: float) -> bytes:
    """httpx would decode without a bound."""
    _check_size(response, int(response.headers.get("Content-Length", 0)), most_bytes)
    body = bytearray()
    for chunk in response.iter_raw():
        body += chunk
        _check_size(response, len(body), most_bytes)
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout(f"it took more than {DOWNLOAD_SECONDS:g} seconds")
    return bytes(body)


def _check_size(response: httpx.Response, size: int, most_bytes: int) -> None:
    if size > most_bytes:
        message = f"{plain(response.url)} is larger than {most_bytes // limits.MIB} MiB"
        raise InputError("limit", message, "Ask its publisher to make it smaller.")
