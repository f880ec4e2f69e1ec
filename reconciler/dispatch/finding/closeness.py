"""How close each skill is to a task in meaning. It needs the `semantic` extra."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.purpose import purpose_of
from reconciler.embeddings.choice import vectors_file
from reconciler.embeddings.encoder import Encoder
from reconciler.embeddings.vectors import add_vectors, read_vectors
from reconciler.model.progress import tracked
from reconciler.sources.catalogue import Entry
from reconciler.storage.cache import key_of

_MOST_SENTENCES = 8
_AT_ONCE = 8  # skills; what was embedded is kept, so an interrupted run goes on from there

Unembedded = Mapping[str, tuple[Catalogue, int]]
"""Where the entry of each key is."""


class Embedder:
    def __init__(self, folder: Path) -> None:
        self._file = vectors_file(folder)
        self._encoder = _encoder(folder, self._file)
        self._vectors = read_vectors(self._file, self._encoder.width)

    def unembedded(self, catalogues: Sequence[Catalogue]) -> Unembedded:
        places = {key: (each, number) for each in catalogues for number, key in enumerate(each.keys())}
        return {key: place for key, place in places.items() if key not in self._vectors}

    def embed(self, unembedded: Unembedded) -> None:
        keys = list(unembedded)
        batches = [keys[start : start + _AT_ONCE] for start in range(0, len(keys), _AT_ONCE)]
        for batch in tracked(batches, "Embedding", lambda _: ""):
            self._add({key: _texts_of(unembedded[key][0].entry(unembedded[key][1])) for key in batch})

    def closeness(self, task: str, catalogues: Sequence[Catalogue]) -> list[float]:
        """For each entry, in standard deviations above skills on unrelated subjects. All must be embedded."""
        wanted = self._encoder.encode([task])[0]
        unrelated = self._background() @ wanted
        similarities = [self._vectors[key] @ wanted for each in catalogues for key in each.keys()]  # noqa: SIM118
        # The whole description counts as much as its closest sentence, which a long description would drown.
        combined = np.array([(each[0] + each[1:].max()) / 2 for each in similarities])
        return list(np.nan_to_num((combined - unrelated.mean()) / unrelated.std()).tolist())

    def _background(self) -> np.ndarray:
        text = Path(__file__).with_name("background.txt").read_text("utf-8")
        if (key := key_of(text)) not in self._vectors:
            self._add({key: [line for line in text.splitlines() if not line.startswith("#")]})
        return self._vectors[key]

    def _add(self, texts: Mapping[str, Sequence[str]]) -> None:
        rows = self._encoder.encode([text for each in texts.values() for text in each])
        rows = rows.astype(np.float16).astype(np.float32)  # as they are stored, so that no later search differs
        made = dict(zip(texts, np.split(rows, list(accumulate(map(len, texts.values())))[:-1]), strict=True))
        add_vectors(self._file, made)
        self._vectors |= made


@lru_cache(maxsize=1)
def _encoder(folder: Path, _version: Path) -> Encoder:
    """Loading takes most of a search's time, so a process that searches again keeps it."""
    return Encoder(folder)


def _texts_of(entry: Entry) -> list[str]:
    """The whole, and then each sentence."""
    name, sentences = entry.searched_name.replace("-", " "), purpose_of(entry.description)
    return [f"{name}. {' '.join(sentences)}", *(sentences[:_MOST_SENTENCES] or [name])]
