"""The addresses that a browser shows for a directory or a file of a repository."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

_FORMS = (
    re.compile(r"(?P<repository>/.+?)/-/(?P<view>tree|blob|raw)/(?P<rest>.+)"),  # GitLab
    re.compile(r"(?P<repository>/[^/]+/[^/]+)/(?P<view>tree|blob)/(?:refs/(?:heads|tags)/)?(?P<rest>.+)(?<!\.git)"),
    re.compile(r"(?P<repository>/[^/]+/[^/]+)/(?P<view>src)/(?:branch|tag|commit)/(?P<rest>.+)"),  # Gitea, Forgejo
)
_BITBUCKET = re.compile(r"(?P<repository>/[^/]+/[^/]+)/(?P<view>src)/(?P<rest>.+)")
_RAW_GITHUB = re.compile(r"(?P<repository>/[^/]+/[^/]+)/(?P<view>)(?:refs/(?:heads|tags)/)?(?P<rest>.+)")


class Page(NamedTuple):
    repository: str
    rest: tuple[str, ...]  # the segments of a ref, and then those of a directory

    def readings(self) -> Iterator[tuple[str, str]]:
        """Each ref and directory that it may mean, shortest ref first, since a branch's name may hold slashes."""
        for length in range(1, len(self.rest) + 1):
            yield "/".join(self.rest[:length]), "/".join(self.rest[length:])


def page_at(url: str) -> Page | None:
    """None for a repository's own address, and for what is no web address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https"):
        return None
    site, path, query = f"{parts.scheme}://{parts.netloc}", parts.path.rstrip("/"), parse_qs(parts.query)
    if "/_git/" in path and query.keys() & {"path", "version"}:  # Azure DevOps
        ref = query.get("version", ["GBHEAD"])[0][2:]
        return Page(site + path, (ref, *_directory(query.get("path", [""])[0], is_file=False)))
    forms: Sequence[re.Pattern[str]] = _FORMS
    if parts.netloc == "raw.githubusercontent.com":
        site, forms = "https://github.com", (_RAW_GITHUB,)
    elif parts.hostname == "bitbucket.org":
        forms = (_BITBUCKET,)
    found = next(filter(None, (form.fullmatch(path) for form in forms)), None)
    if found is None:
        return None
    rest = _directory(unquote(found["rest"]), is_file=found["view"] in ("blob", "raw", ""))
    return Page(site + found["repository"], rest) if rest else None


def without_browser_marks(url: str) -> str:
    """A repository's front page may come with `?tab=readme` or `#install`."""
    return re.sub(r"[?#].*", "", url).rstrip("/") if url.startswith(("http://", "https://")) else url


def _directory(path: str, *, is_file: bool) -> tuple[str, ...]:
    """GitHub sends /blob/ on to /tree/ for a directory, so only a name with an ending is taken for a file's."""
    ending = posixpath.splitext(path)[1].lower()
    names_a_file = "/" in path and (ending == ".md" or (is_file and bool(ending)))
    return tuple(filter(None, (posixpath.dirname(path) if names_a_file else path).split("/")))
