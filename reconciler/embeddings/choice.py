"""Which embedding model this user's searches have, and getting it."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from reconciler.model.errors import DegradedError, InputError, Place
from reconciler.storage.cache import cache_root, key_of, recall, remember
from reconciler.storage.codec import decoded, encoded

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual@d6cffd338414d6a1c1f5decfad5fec62eebc90d5"
NO_MODEL = "none"
VARIABLE = "RECONCILE_EMBEDDING_MODEL"
CONFIG, POOLING, TOKENIZER, WEIGHTS = "config.json", "1_Pooling/config.json", "tokenizer.json", "model.safetensors"
MODEL_REMEDY = (
    f"Name a Sentence Transformers model of the BERT or RoBERTa family, with {CONFIG}, {POOLING}, {TOKENIZER} "
    f"and {WEIGHTS}: a directory, or OWNER/NAME on the hub."
)

_FILES = (CONFIG, POOLING, TOKENIZER, WEIGHTS)
_LIBRARIES = ("huggingface_hub", "ml_dtypes", "numpy", "safetensors", "tokenizers")


class ChosenModel(NamedTuple):
    name: str  # as the user gave it
    folder: Path | None  # None for `NO_MODEL`

    @property
    def title(self) -> str:
        return self.name if os.path.isabs(self.name) else self.name.partition("@")[0]


def has_extra() -> bool:
    return all(map(find_spec, _LIBRARIES))


def named_by_variable() -> str:
    return os.environ.get(VARIABLE, "").strip()


def is_directory(name: str) -> bool:
    return name.startswith(("/", ".", "~")) or (name not in ("", NO_MODEL, "default") and os.path.isdir(name))


def chosen_model() -> ChosenModel | None:
    """None until a refresh has chosen."""
    if named_by_variable() == NO_MODEL:
        return ChosenModel(NO_MODEL, None)
    return recall(_folder() / "model.json", lambda data: decoded(ChosenModel, data))


def choose_model(model: ChosenModel) -> None:
    remember(_folder() / "model.json", encoded(model))


def is_whole(folder: Path) -> bool:
    return all((folder / file).is_file() for file in _FILES)


def vectors_file(folder: Path) -> Path:
    """Named by the model's files, so that no vector outlives the model that made it."""
    stamps = ((folder / file).stat() for file in _FILES)
    key = key_of(os.fsencode(folder), *(f"{stamp.st_size} {stamp.st_mtime_ns}" for stamp in stamps))
    return cache_root() / "catalogues" / f"vectors-{key[:32]}.sqlite"


def get_model(name: str) -> ChosenModel:
    """`name` is `NO_MODEL`, a directory, or OWNER/NAME[@REVISION] on the hub that HF_ENDPOINT names."""
    if name == NO_MODEL:
        return ChosenModel(name, None)
    if not is_directory(name):
        return ChosenModel(name, _download(name))
    folder = Path(os.path.abspath(os.path.expanduser(name)))
    if missing := [file for file in _FILES if not (folder / file).is_file()]:
        message = f"it has no {', '.join(missing)}" if folder.is_dir() else "there is no such directory"
        raise InputError("not_found", message, MODEL_REMEDY, Place(str(folder)))
    return ChosenModel(str(folder), folder)


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    repository, _, revision = name.partition("@")
    try:
        config = Path(hf_hub_download(repository, CONFIG, revision=revision or None, cache_dir=_folder()))
        for file in _FILES:
            hf_hub_download(repository, file, revision=config.parent.name, cache_dir=_folder())  # all of one commit
    except Exception as error:  # the hub's client lets those of its HTTP library through
        reason = " ".join(str(error).split())[:200]
        remedy = f"Check the network and HF_ENDPOINT. {MODEL_REMEDY}"
        raise DegradedError("no_model", f"cannot get the model {repository}: {reason}", remedy) from error
    return config.parent


def _folder() -> Path:
    return cache_root() / "models"
