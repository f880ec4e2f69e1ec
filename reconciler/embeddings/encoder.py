"""A sentence's vector, from a model of the BERT family.

The network is run here in NumPy, from the weights as their authors publish them. An ONNX runtime would be quicker,
but it needs a converted copy, which many models lack.
"""

import json
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16, in which many weights come)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer, Truncation

from reconciler.embeddings.choice import CONFIG, MODEL_REMEDY, POOLING, TOKENIZER, WEIGHTS
from reconciler.model.errors import InputError, Place

Matrix = NDArray[np.float32]

_MOST_TOKENS = 256
_FIRST_POSITION = {"bert": 0, "roberta": 2, "xlm-roberta": 2}
_WORDS = "embeddings.word_embeddings.weight"


class Encoder:
    def __init__(self, folder: Path) -> None:
        """Raises an `InputError` for a model that it cannot run."""
        try:
            self._load(folder)
            self.width = self.encode(["A test."]).shape[1]
        except (OSError, ValueError, LookupError, TypeError, AttributeError, SafetensorError) as error:
            reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise InputError(
                "bad_model", f"the model cannot be used: {reason}", MODEL_REMEDY, Place(str(folder))
            ) from None

    def encode(self, texts: Sequence[str]) -> Matrix:
        """A row of length one for each text. Their tokens are laid end to end, so nothing is padded."""
        tokens = [self._tokenizer.encode(text.encode("utf-8", "replace").decode()).ids for text in texts]
        spans = [slice(*ends) for ends in pairwise(accumulate(map(len, tokens), initial=0))]
        states = self._normalised(np.concatenate([self._embedded(each) for each in tokens]), "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self._layers)):
            parts = [self._dense(states, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
            attended = np.concatenate([self._attended(*(part[span] for part in parts)) for span in spans])
            states = self._added(states, attended, f"{layer}.attention.output")
            states = self._added(states, _gelu(self._dense(states, f"{layer}.intermediate.dense")), f"{layer}.output")
        pooled = np.stack([states[span][0] if self._takes_first else states[span].mean(axis=0) for span in spans])
        return np.asarray(pooled / np.linalg.norm(pooled, axis=1, keepdims=True), np.float32)

    def _load(self, folder: Path) -> None:
        config = json.loads((folder / CONFIG).read_bytes())
        if config["model_type"] not in _FIRST_POSITION or config.get("hidden_act") != "gelu":
            raise ValueError(f"its type is {config['model_type']}, with {config.get('hidden_act')}")
        self._first_position, self._epsilon = _FIRST_POSITION[config["model_type"]], config["layer_norm_eps"]
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._takes_first = bool(json.loads((folder / POOLING).read_bytes()).get("pooling_mode_cls_token"))
        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding = None
        tokenizer.truncation = Truncation(min(_MOST_TOKENS, config["max_position_embeddings"] - self._first_position))
        self._tokenizer = tokenizer.compile()
        file: Any = safe_open(folder / WEIGHTS, "numpy")
        self._words = file.get_slice(_WORDS)  # most of the file, and only a text's own rows are read
        names = set(file.keys()) - {_WORDS}
        self._weights: dict[str, Matrix] = {name: file.get_tensor(name).astype(np.float32) for name in names}

    def _embedded(self, tokens: Sequence[int]) -> Matrix:
        words: Matrix = np.concatenate([self._words[token : token + 1] for token in tokens]).astype(np.float32)
        words += self._weights["embeddings.position_embeddings.weight"][self._first_position :][: len(tokens)]
        words += self._weights["embeddings.token_type_embeddings.weight"][0]
        return words

    def _attended(self, *parts: Matrix) -> Matrix:
        query, key, value = (part.reshape(len(part), self._heads, -1).transpose(1, 0, 2) for part in parts)
        scores = query @ key.transpose(0, 2, 1) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        shares /= shares.sum(axis=-1, keepdims=True)
        return np.asarray(shares @ value).transpose(1, 0, 2).reshape(parts[0].shape)

    def _added(self, states: Matrix, update: Matrix, name: str) -> Matrix:
        return self._normalised(states + self._dense(update, f"{name}.dense"), name)

    def _dense(self, states: Matrix, name: str) -> Matrix:
        return states @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, states: Matrix, name: str) -> Matrix:
        centred = states - states.mean(axis=1, keepdims=True)
        scaled: Matrix = centred / np.sqrt(centred.var(axis=1, keepdims=True) + self._epsilon)
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(values: Matrix) -> Matrix:
    """The usual approximation, since NumPy has no error function."""
    return np.asarray(0.5 * values * (1 + np.tanh(0.7978845608 * (values + 0.044715 * values * values * values))))
