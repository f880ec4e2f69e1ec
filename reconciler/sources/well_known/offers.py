"""An index's entries as offers."""

from collections.abc import Callable

from reconciler.model.frontmatter import Frontmatter
from reconciler.model.lock import Origin
from reconciler.sources.source import Offer
from reconciler.sources.well_known.index import Listed
from reconciler.storage.cache import key_of


def offer_at(url: str, skill: Listed, revision: str) -> Offer:
    frontmatter = Frontmatter({"name": skill.name, "description": skill.description}, "")
    return Offer(skill.name, Origin(url, revision, skill.name), revision, frontmatter)


def offer_by_download(url: str, skill: Listed, revision_of: Callable[[Listed], str]) -> Offer:
    """For an entry without a digest. Its files are downloaded only when its origin is asked for.

    A revision made from the entry alone would stay the same when the files change, and `lock` would move the pin.
    """

    class UnhashedOffer(Offer):
        @property
        def origin(self) -> Origin:
            return Origin(url, revision_of(skill), skill.name)

        @property
        def path(self) -> str:
            return skill.name

    return UnhashedOffer(*offer_at(url, skill, key_of(url, skill.name)))
