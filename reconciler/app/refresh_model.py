"""The part of `refresh` that gets the embedding model, and embeds the skills that `discover` searches."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.meaning import NO_EXTRA, TURNED_OFF
from reconciler.dispatch.finding.search import with_catalogues
from reconciler.dispatch.rules import Rules
from reconciler.embeddings.choice import (
    DEFAULT_MODEL,
    NO_MODEL,
    ChosenModel,
    choose_model,
    chosen_model,
    get_model,
    has_extra,
    is_directory,
    is_whole,
    named_by_variable,
)
from reconciler.model.errors import Fault, InputError, ReconcilerError


class ModelRefresh(NamedTuple):
    model: str | None = None  # the one that searches use, or would after a dry run
    why_words_alone: str = ""
    embedded: int = 0  # skills, in this run
    fault: Fault | None = None
    degraded: bool = False  # the model that failed was asked for by name


def check_model_name(name: str | None) -> None:
    if name not in (None, "", NO_MODEL) and not has_extra():
        remedy = "Install this program again with that extra, as in `pip install '.[semantic]'`."
        raise InputError("usage", f"--model needs the libraries for embeddings, and {NO_EXTRA}", remedy)
    if name and is_directory(name):
        get_model(name)  # only to raise before anything is pulled


def plan_model(name: str | None) -> ModelRefresh:
    wanted = _wanted(name)
    if not has_extra() or wanted == NO_MODEL:
        return ModelRefresh(why_words_alone=TURNED_OFF if has_extra() else NO_EXTRA)
    return ModelRefresh(model=ChosenModel(wanted, None).title)


def refresh_model(name: str | None, rules: Rules) -> ModelRefresh:
    """A model that cannot be had or run leaves the earlier one in use."""
    if not has_extra():
        return ModelRefresh(why_words_alone=NO_EXTRA)
    wanted, earlier = _wanted(name), chosen_model()
    usable = earlier if earlier and earlier.folder and is_whole(earlier.folder) else None
    try:
        model = usable if usable and usable.name == wanted and not name else get_model(wanted)
        embedded = _embed(model.folder, rules) if model.folder else 0
    except ReconcilerError as error:
        kept = usable.title if usable and usable.name != wanted else None
        why = "" if kept else "there is no embedding model here"
        return ModelRefresh(kept, why, fault=error.faults[0], degraded=wanted != DEFAULT_MODEL)
    if name or model != earlier:
        choose_model(model)
    return ModelRefresh(model.title, embedded=embedded) if model.folder else ModelRefresh(why_words_alone=TURNED_OFF)


def _wanted(name: str | None) -> str:
    earlier = chosen_model()
    wanted = name or named_by_variable() or (earlier.name if earlier else DEFAULT_MODEL)
    return DEFAULT_MODEL if wanted == "default" else wanted


def _embed(folder: Path, rules: Rules) -> int:
    from reconciler.dispatch.finding.closeness import Embedder

    embedder = Embedder(folder)

    def embed(catalogues: Sequence[Catalogue]) -> int:
        unembedded = embedder.unembedded(catalogues)
        embedder.embed(unembedded)
        return len(unembedded)

    return with_catalogues(rules, embed)
