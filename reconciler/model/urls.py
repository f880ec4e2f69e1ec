"""Git URLs: which ones we accept, and which of them name the same source."""

import posixpath
import re
from functools import lru_cache
from urllib.parse import unquote

_WITH_SCHEME = re.compile(r"(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*)://(?P<authority>[^/]*)(?P<path>.*)", re.S)
_SCP_LIKE = re.compile(r"(?P<authority>[^/:]+):(?P<path>.*)", re.S)
_TOKEN = re.compile(r"gh[pousr]_|github_pat_|gl[a-z]{2,4}-|.*[A-Za-z0-9]{32}")
_HIDES_A_PATH = re.compile(r"%(?![0-9a-f]{2})|%(2[35ef]|3f|5c|[01].|7f)", re.I)  # or is no escape at all
_PLAIN_ADDRESS = "Write the repository's plain address."
_SCHEMES = ("https", "http", "ssh", "git", "file")
_DEFAULT_PORTS = (":22", ":80", ":443", ":9418")


def is_local(url: str) -> bool:
    return url.lower().startswith("file://") or not (_WITH_SCHEME.match(url) or _SCP_LIKE.match(url))


def is_path(source: str) -> bool:
    """A plain path, and not a URL of any kind, `file://` included."""
    return is_local(source) and "://" not in source


@lru_cache(maxsize=1024)
def source_key(url: str) -> tuple[str, ...]:
    """Host and path segments, without scheme, user, letter case or `.git`.

    Takes a URL, or a tier's source such as `github.com/google`. A path starts with `/`, `.` or `~`
    and keeps its letter case, since two directories may differ in nothing else.
    """
    if url.lower().startswith("file://"):
        url = "/" + unquote(url[len("file://") :].partition("/")[2])
    if url.startswith(("/", ".", "~")):
        path = posixpath.normpath(url).removesuffix("/.git").removesuffix(".git")
        root = "/" if path.startswith("/") else ".." if path.partition("/")[0] == ".." else "."
        return (root, *(part for part in path.split("/") if part not in ("", ".")))
    url = url.lower()
    match = _WITH_SCHEME.match(url) or (None if re.match(r"[^/:@]+:\d+(/|$)", url) else _SCP_LIKE.match(url))
    authority, path = (match["authority"], match["path"]) if match else url.partition("/")[::2]
    host = authority.rpartition("@")[2]
    if host.endswith(_DEFAULT_PORTS):
        host = host.rpartition(":")[0]
    return (host, *(unquote(part).lower() for part in path.rstrip("/").removesuffix(".git").split("/") if part))


def url_problem(url: str) -> tuple[str, str] | None:
    """Why Git must not be given `url`, and the remedy. Neither repeats the URL, which may hold a secret."""
    if not url.isprintable() or url.startswith("-") or url != url.strip():
        return "the URL has a control character, a stray space or a leading dash", "Type it again."
    full = _WITH_SCHEME.match(url)
    if (full and full["scheme"] not in _SCHEMES) or re.match(r"[\w+.-]+::", url):
        return "the URL's scheme is not supported", f"Use one of {', '.join(_SCHEMES)}, or a path."
    match = full or _SCP_LIKE.match(url)
    if match is None:
        if url.startswith(("/", "./", "../", "~/")) or url in (".", ".."):
            return None
        return "the URL has no scheme", "Start it with https://, or with ./ for a directory."
    user, at, host = match["authority"].rpartition("@")
    is_token = full is not None and full["scheme"].startswith("http") and _TOKEN.match(user)
    if is_token or ":" in unquote(user) or (not full and "@" in match["path"].partition("/")[0]):
        return "the URL holds credentials", "Take them out, and use a Git credential helper or SSH."
    if _may_lead_elsewhere(url, user, host, match["path"]):
        return "the URL holds '..', '?', '#', a bracket, a backslash, or a % that hides something", _PLAIN_ADDRESS
    if not full and re.match(r"\d+/", match["path"]) and not at:
        return "the URL has a port but no scheme", "Start it with https:// or ssh://."
    return None


def _may_lead_elsewhere(url: str, user: str, host: str, path: str) -> bool:
    """Whether Git or a server could resolve it to a place other than the one that its tier matched."""
    if re.search(r"[?#\\]", url) or _HIDES_A_PATH.search(url) or "%" in host:
        return True
    if re.search(r"[][]", unquote(user)):  # Git takes what is in brackets for the host
        return True
    if "%" in url and "://" not in url:  # Git does not decode user@host:path
        return True
    return not is_local(url) and not {".", ".."}.isdisjoint(path.split("/"))
