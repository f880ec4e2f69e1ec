"""The catalogue of one commit of an index."""

from collections.abc import Iterator, Sequence

from reconciler.model.errors import InputError
from reconciler.model.tree import SKILL_FILE
from reconciler.sources.catalogue import Entry, describe
from reconciler.sources.index import Found, find_skills
from reconciler.sources.mirror import Mirror


def entries_at(mirror: Mirror, commit: str, path: str) -> Iterator[Entry]:
    """Copies that read alike in a search are listed once, as the shallowest of them."""
    for _, copies in sorted(find_skills(mirror, commit, path).items()):
        yield from _distinct(mirror, copies)


def _distinct(mirror: Mirror, copies: Sequence[Found]) -> Iterator[Entry]:
    differ = len({copy.oid for copy in copies}) > 1
    for copy in {copy.frontmatter.description: copy for copy in reversed(copies)}.values():
        yield _entry(mirror, copy)._replace(path=copy.path if differ else "")


def _entry(mirror: Mirror, found: Found) -> Entry:
    try:
        tree = mirror.objects.tree(found.name, found.oid)
    except InputError:
        tree = None  # it stays findable, and `vet` says why it cannot be used
    if tree and (file := tree.get(SKILL_FILE)):
        return describe(found.name, file.data, tree.digest)
    return Entry(found.name, found.frontmatter.description, found.frontmatter.tags)
