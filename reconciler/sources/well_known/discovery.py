"""Finding the index that a URL stands for."""

import contextlib
from urllib.parse import urlsplit

from reconciler.model import limits
from reconciler.model.errors import DegradedError, InputError, ReconcilerError
from reconciler.sources.web import Download, NotServedError, Web

_PLACES = (".well-known/agent-skills/index.json", ".well-known/skills/index.json")
_INDEX_BYTES = 16 * limits.MIB


def find_index(web: Web, url: str, *, existed: bool) -> Download:
    try:
        return _first_index(web, _candidates(url))
    except NotServedError as error:
        remedy = _advice_on_root(web, url) or "Check the URL, and that it can be read without logging in."
        error_type = DegradedError if existed else InputError
        raise error_type("no_repository", f"there is no well-known index at {url}: {error}", remedy) from error


def _candidates(url: str) -> list[str]:
    if _names_an_index(url):
        return [url]
    return [f"{url.rstrip('/')}/{place}" for place in _PLACES]


def _names_an_index(url: str) -> bool:
    return url.endswith("/index.json")


def _first_index(web: Web, candidates: list[str]) -> Download:
    reasons = []
    for candidate in candidates:
        try:
            reply = web.get(candidate, _INDEX_BYTES)
        except NotServedError as error:
            reasons.append(str(error))
            continue
        # Many sites answer every unknown path with their front page.
        if not reply.body.lstrip().startswith(b"<"):
            return reply
        reasons.append(f"{candidate} is a web page")
    raise NotServedError("not_found", "; ".join(reasons))


def _advice_on_root(web: Web, url: str) -> str:
    """The root's index is only pointed out. The tier goes by `url`, and one for a path must not vouch for the host."""
    parts = urlsplit(url)
    root = f"{parts.scheme}://{parts.netloc}"
    if url.rstrip("/") == root or _names_an_index(url):
        return ""
    with contextlib.suppress(ReconcilerError):
        _first_index(web, _candidates(root))
        return f"The host's root has one. If you mean that one, write `url: {root}`, which may be in another tier."
    return ""
