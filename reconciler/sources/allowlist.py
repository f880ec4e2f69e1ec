"""Where an index may send us. URLs are judged as parsed by httpx, which then requests them."""

import json
import re
from collections.abc import Sequence
from urllib.parse import unquote

import httpx

from reconciler.model.errors import InputError, RefusedError

_PORTS = {"http": 80, "https": 443}
_STEP_UP = re.compile(r"[/\\]\.\.([/\\;]|$)")


class Allowlist:
    def __init__(self, url: str, downloads: Sequence[str]) -> None:
        self._url, self._downloads = url, downloads
        self.home = _declared(url, "the `url` of a well-known index or an MCP registry")
        self._prefixes = [_declared(prefix, f"each of the `downloads` of {url}") for prefix in downloads]

    def require(self, url: httpx.URL, named_by: httpx.URL) -> None:
        """`named_by` is the index that lists `url`, or the address that redirects to it."""
        if url.scheme not in _PORTS or not url.host:
            raise self._never("an address that is not http or https")
        if url.userinfo:
            raise self._never("an address that holds credentials")
        if (named_by.scheme, url.scheme) == ("https", "http"):
            raise self._never(f"{plain(url)}, which drops https")
        if _origin(url) == _origin(self.home):
            return
        if _STEP_UP.search(unquote(url.path)):
            raise self._never(f"{plain(url)}, which hides '..' in its path")
        if not any(_is_under(url, prefix) for prefix in self._prefixes):
            message = f"{self._url} leads to {plain(url)}, which is not allowlisted"
            folder = plain(url).rpartition("/")[0]
            line = f"downloads: {json.dumps([*self._downloads, folder])}"
            raise RefusedError("not_allowlisted", message, f"If you trust that place, give the index this line: {line}")

    def _never(self, where: str) -> RefusedError:
        return RefusedError("not_allowlisted", f"{self._url} leads to {where}", "Ask its publisher to correct that.")


def plain(url: httpx.URL) -> str:
    """Without the query, where a signed URL has its secret."""
    return f"{url.scheme}://{url.netloc.decode()}{_raw_path(url)}"


def _declared(text: str, what: str) -> httpx.URL:
    message = f"{what} must be an http or https address, without credentials or a query"
    problem = InputError("bad_url", message, "Write it as in https://example.com/acme.")
    try:
        url = httpx.URL(text)
        host = url.host
    except (httpx.InvalidURL, UnicodeError) as error:
        raise problem from error
    if url.scheme not in _PORTS or not host or url.userinfo or url.query:
        raise problem
    return url


def _origin(url: httpx.URL) -> tuple[str, bytes, int]:
    return url.scheme, url.raw_host, _PORTS[url.scheme] if url.port is None else url.port


def _is_under(url: httpx.URL, prefix: httpx.URL) -> bool:
    folder = _raw_path(prefix).rstrip("/") + "/"
    return _origin(url) == _origin(prefix) and f"{_raw_path(url)}/".startswith(folder)


def _raw_path(url: httpx.URL) -> str:
    return url.raw_path.decode().partition("?")[0]
