"""Bounding what reaches a model. An answer stays JSON, and says what it lost."""

import json
from typing import Any

from reconciler.servers.builtin.tool import Answer

MOST_BYTES = 32_000
_CHARACTERS_PER_ITEM = 400  # so that a list shrinks in step with the texts
_ENDS = ("stderr",)  # whose last words matter most


def as_text(answer: Answer, when_cut: str) -> str:
    """The longest texts and lists are cut first, and no further than needed."""
    if _fits(whole := _dumped(answer)):
        return whole
    fitting, too_many = 0, MOST_BYTES
    while too_many - fitting > 1:
        middle = (fitting + too_many) // 2
        if _fits(_cut_to(answer, middle, when_cut)):
            fitting = middle
        else:
            too_many = middle
    return _cut_to(answer, fitting, when_cut)


def _fits(text: str) -> bool:
    return len(text.encode()) <= MOST_BYTES


def _dumped(answer: Answer) -> str:
    """A file's name may hold half a character, which no agent can pass on."""
    return json.dumps(answer, ensure_ascii=False).encode("utf-8", "replace").decode()


def _cut_to(answer: Answer, characters: int, when_cut: str) -> str:
    cuts: list[Answer] = []

    def shortened(value: Any, field: str) -> Any:
        if isinstance(value, dict):
            return {key: shortened(inner, f"{field}.{key}".removeprefix(".")) for key, inner in value.items()}
        most = characters if isinstance(value, str) else characters // _CHARACTERS_PER_ITEM + 1
        if isinstance(value, str | list) and len(value) > most:
            cuts.append({"field": field, "kept": most, "of": len(value)})
            value = value[len(value) - most :] if field in _ENDS else value[:most]
        if isinstance(value, list):
            return [shortened(item, f"{field}[{position}]") for position, item in enumerate(value)]
        return value

    kept = shortened(answer, "")
    return _dumped({"cut": {"fields": cuts, "remedy": when_cut}, **kept})
