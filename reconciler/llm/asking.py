"""Asking a model for a JSON object, and finding that object in what it writes."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from reconciler.llm.endpoint import Endpoint
from reconciler.llm.marks import marked, repeated
from reconciler.model.errors import DegradedError

if TYPE_CHECKING:
    from reconciler.llm.client import Chat

CUT = "did not repeat every mark in the prompt, so its server cut the prompt or it cannot follow instructions"
_OBJECT_OR_END_OF_REASONING = re.compile(r'\{\s*"|</think>')
_DECODER = json.JSONDecoder(strict=False)  # models put real line breaks in strings


class Question(NamedTuple):
    instructions: str
    answer_form: str  # for the model to read, with a "marks" key
    fields: Mapping[str, Any]  # for the server to enforce: a JSON schema for each other key


class Answer(NamedTuple):
    objects: tuple[Mapping[str, Any], ...]  # the model's own: several if it corrects itself
    saw_everything: bool
    tokens: tuple[int, int] = (0, 0)  # sent and received, for this and the earlier questions


@contextmanager
def asking(endpoint: Endpoint, question: Question) -> Iterator[Callable[[str], Answer]]:
    """Gives a function that puts the question about some material. It may raise `TooLongError`."""
    from reconciler.llm.client import chat_with

    with chat_with(endpoint) as chat:
        yield partial(_ask, endpoint, question, chat)


def unreadable(endpoint: Endpoint, what: str, said: str) -> DegradedError:
    return endpoint.failure(what, f"Run it again, or name a more capable model in {endpoint.model_variable}.", said)


def _ask(endpoint: Endpoint, question: Question, chat: "Chat", material: str) -> Answer:
    prompt = marked(question.instructions, material, question.answer_form)
    text = chat.complete(prompt.system, prompt.user, _schema(question, len(prompt.marks)))
    objects = _objects_in(text)
    if not objects:
        raise unreadable(endpoint, "did not answer with a JSON object", text)
    own = tuple(each for each in objects if repeated(prompt, each))
    if not own:
        raise unreadable(endpoint, "answered with none of the marks that it was asked to repeat", text)
    seen = {mark for each in own for mark in repeated(prompt, each)}
    if prompt.marks[0] not in seen:  # without the instructions, its answer means nothing
        raise endpoint.too_long(CUT)
    return Answer(own, saw_everything=len(seen) == len(prompt.marks), tokens=chat.tokens)


def _schema(question: Question, marks: int) -> Mapping[str, Any]:
    # Without a bound, a small model lists numbers until its window is full.
    numbers = {"type": "array", "items": {"type": "integer"}, "minItems": marks, "maxItems": marks}
    fields = {"marks": numbers, **question.fields}
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def _objects_in(text: str) -> list[Mapping[str, Any]]:
    """The JSON objects after the reasoning, whose opening tag some servers leave out."""
    objects: list[Mapping[str, Any]] = []
    reasoning_ended = False
    position = 0
    while found := _OBJECT_OR_END_OF_REASONING.search(text, position):
        position = found.end()
        if found[0] != "</think>":
            try:
                each, position = _DECODER.raw_decode(text, found.start())
            except (ValueError, RecursionError):
                continue
            objects.append(each)
        elif not reasoning_ended:
            reasoning_ended = True
            objects.clear()
    if text.lstrip().startswith("<think>") and not reasoning_ended:
        return []
    return objects
