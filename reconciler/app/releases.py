"""`--ref PATTERN`: choosing the newest tag that an allowed key has signed."""

from pathlib import Path
from typing import NamedTuple

from reconciler.app.requests import Request
from reconciler.git.mirror import Mirror
from reconciler.git.releases import newest_first, version_order
from reconciler.git.signatures import is_signed_tag
from reconciler.model.errors import InputError, RefusedError
from reconciler.model.text import some

_MOST_TAGS = 25  # that are fetched in the search for a signed one


class Release(NamedTuple):
    ref: str | None  # to fetch
    tag: str | None = None
    warnings: tuple[str, ...] = ()


def newest_release(mirror: Mirror, pattern: str, last: str | None, request: Request) -> Release:
    """None that is older than `last`, the tag that the host has applied."""
    signers = request.allowed_signers
    tags = [last] if request.offline and last else _not_older(mirror, pattern, last)[:_MOST_TAGS]
    for position, tag in enumerate(tags):
        if signers is None or _is_signed(mirror, tag, signers):
            warning = f"passed over {some(tags[:position])}, which no allowed signer has signed"
            return Release(f"refs/tags/{tag}", tag, (warning,) if position else ())
    message = f"no allowed signer has signed the tag {some(tags)}"
    if last and not request.offline and last not in mirror.tags():
        message += f", and {last}, which this host has applied, is gone"
    raise RefusedError("bad_revision", message, f"Make one with `git tag --sign`, with an SSH key in {signers}.")


def _not_older(mirror: Mirror, pattern: str, last: str | None) -> list[str]:
    tags = newest_first(mirror.tags(), pattern)
    if not tags:
        raise InputError("no_ref", f"{mirror.url} has no tag that matches '{pattern}'", "Push one, or correct --ref.")
    if last and version_order(tags[0]) < version_order(last):
        message = f"the newest tag is {tags[0]}, and this host has applied {last}"
        raise RefusedError("bad_revision", message, f"To go back, revert and tag a version after {last}.")
    return [tag for tag in tags if last is None or version_order(tag) >= version_order(last)]


def _is_signed(mirror: Mirror, tag: str, signers: Path) -> bool:
    """A signed commit is not enough: whoever can push a tag could then release any commit that was ever signed."""
    ref = f"refs/tags/{tag}"
    try:
        commit = mirror.tip(ref)
    except InputError:
        return False  # it is no tag of a commit
    return mirror.read(commit, ref, lambda: is_signed_tag(mirror, ref, commit, signers))
