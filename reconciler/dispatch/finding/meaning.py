"""Whether a search can go by meaning as well as by words, and if not, why."""

from collections.abc import Sequence
from typing import NamedTuple

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.embeddings.choice import chosen_model, has_extra, is_whole
from reconciler.model.errors import InputError
from reconciler.model.text import count

NO_EXTRA = "the `semantic` extra is not installed"
TURNED_OFF = "the embedding model is set to none"
_REFRESH = "run `reconcile refresh --confirm`"
_MOST_ON_THE_SPOT = 50  # skills that a search embeds itself, in a few seconds


class Meaning(NamedTuple):
    model: str | None = None  # None on words alone
    why_not: str = ""
    closeness: Sequence[float] | None = None


def meaning_of(task: str, catalogues: Sequence[Catalogue]) -> Meaning:
    if not has_extra():
        return Meaning(why_not=NO_EXTRA)
    chosen = chosen_model()
    if chosen and chosen.folder is None:
        return Meaning(why_not=TURNED_OFF)
    if not (chosen and chosen.folder and is_whole(chosen.folder)):
        return Meaning(why_not=f"there is no embedding model here; {_REFRESH}")
    from reconciler.dispatch.finding.closeness import Embedder

    try:
        embedder = Embedder(chosen.folder)
    except InputError as error:
        return Meaning(why_not=f"{error}; {_REFRESH}")
    unembedded = embedder.unembedded(catalogues)
    if len(unembedded) > _MOST_ON_THE_SPOT:
        return Meaning(why_not=f"{count(len(unembedded), 'skill')} are not embedded yet; {_REFRESH}")
    embedder.embed(unembedded)
    return Meaning(model=chosen.title, closeness=embedder.closeness(task, catalogues) if task.strip() else None)
