"""What the engine asks of a source. A revision is opaque to it: a commit, a version or a hash."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from shlex import quote
from typing import Any, NamedTuple, Protocol, runtime_checkable

from reconciler.model.errors import RefusedError
from reconciler.model.frontmatter import Frontmatter
from reconciler.model.lock import Origin, Pin, UpstreamHistory
from reconciler.model.tree import Tree, short
from reconciler.sources.catalogue import Entry


class Offer(NamedTuple):
    """A directory with a SKILL.md, in one revision of a source."""

    name: str  # from the frontmatter, else the directory's
    origin: Origin
    content_id: str  # equal for identical copies
    frontmatter: Frontmatter  # without its body

    @property
    def path(self) -> str:
        return self.origin.path

    def pin(self, ref: str | None, exclude: tuple[str, ...] = ()) -> Pin:
        """Without a digest yet."""
        return Pin(self.origin.url, ref, exclude, self.origin.commit, self.path, digest="")


Offers = Mapping[str, Sequence[Offer]]
"""Every copy of each name, shallowest first."""


class Past(Protocol):
    """The earlier revisions of a source."""

    def descends(self, new: str, old: str) -> bool:
        """Whether revision `old` stays valid once `new` is the latest, so that an unchanged skill keeps its pin."""

    def between(self, old: Pin, new: Pin) -> UpstreamHistory | None:
        """What happened to a skill between two pins, where that is known."""

    def time_of(self, revision: str) -> int | None:
        """When a fetched revision was made, by its maker's word."""

    def as_of(self, revision: str, time: int) -> str | None:
        """The newest of `revision` and those before it that was there at `time`."""

    def newer_tags(self, pin: Pin) -> Sequence[str]:
        """The releases that come after a pin, newest first."""


class Source(Protocol):
    """One upstream. It repairs its own cache, and raises a `DegradedError` exactly when trying again may work."""

    @property
    def history(self) -> Past | None:
        """None when it serves only its latest revision. Its skills are then always vendored."""

    def latest(self, ref: str | None) -> str:
        """The revision that `ref` names now; offline, the one that it named last."""

    def offers(self, ref: str | None, revision: str, path: str) -> Offers:
        """The skills under `path`. One that cannot be used is listed too."""

    def passed_over(self, ref: str | None, revision: str, path: str) -> Iterable[str]:
        """What looks like a skill under `path` and is not offered, each with the reason."""

    def tree(self, name: str, origin: Origin, ref: str | None, exclude: Sequence[str]) -> Tree:
        """A skill's files. Raises a `RefusedError` for a revision that `ref` does not vouch for."""

    def fetch(self, pins: Sequence[Pin]) -> None:
        """Do now, and together, what `tree` would need the network for. A failure is kept for `tree` to raise."""

    def cached_tree(self, name: str, pin: Pin) -> Tree | None:
        """What the cache still has of a pin, even if upstream has dropped it. The caller checks the digest."""

    def catalogue(self, ref: str | None, revision: str, path: str) -> Iterable[Entry]:
        """What `discover` searches."""

    def close(self) -> None: ...


class Proposed(NamedTuple):
    """An MCP server of a registry, as it could be declared."""

    name: str  # a plain one, for its key in `mcp_servers`
    entry: dict[str, Any]  # the keys of a `Server` that say what is started or connected to
    version: str
    notes: tuple[str, ...]  # for the user, each one printable line


@runtime_checkable
class ServerSource(Protocol):
    """What a source that lists MCP servers has beside the methods of `Source`."""

    def server(self, name: str, version: str | None) -> Proposed | None:
        """Asks upstream every time. No version means the latest, and None that there is no such server."""


class Access(NamedTuple):
    """What a source is opened with."""

    location: str  # the index's `url`, or its `snapshot`
    base: Path  # where a relative path starts
    offline: bool
    existed: bool  # something was pinned from it, so its absence is an outage and not a mistyped URL
    read_state_file: Callable[[str], bytes | None]
    downloads: Sequence[str] = ()  # the index's


def checked(name: str, pin: Pin, tree: Tree) -> Tree:
    """`tree`, if it is what the lock says that its origin gives."""
    if tree.digest != pin.digest:
        message = f"the lock has the digest {short(pin.digest)}, and {pin.url} gives {short(tree.digest)}"
        raise RefusedError("blocked", message, f"The lock was edited. Pin it again: reconcile update {quote(name)}")
    return tree


def catalogue_of(offers: Offers, entry_of: Callable[[Offer], Entry]) -> Iterator[Entry]:
    """Copies with one description are listed once, as the shallowest."""
    for _, copies in sorted(offers.items()):
        differ = len({copy.content_id for copy in copies}) > 1
        for copy in {copy.frontmatter.description: copy for copy in reversed(copies)}.values():
            yield entry_of(copy)._replace(path=copy.path if differ else "")
