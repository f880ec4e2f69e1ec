"""Random numbers, spread over a prompt, that the model must repeat.

Some servers cut a long prompt without saying so, and the marks that are missing show it. No text under review
can know the marks, so they also tell the model's own answer from JSON that it quotes.
"""

import re
import secrets
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

_SECTIONS = 12
_SHORTEST_SECTION = 1_000
_NUMBERS = range(10_000, 100_000)


class MarkedPrompt(NamedTuple):
    system: str
    user: str
    marks: tuple[str, ...]  # the first one opens the instructions


def marked(instructions: str, material: str, answer_form: str) -> MarkedPrompt:
    """The form of the answer is at both ends, so that a model can follow it whichever end is cut."""
    sections = list(_sections(material))
    marks = tuple(map(str, secrets.SystemRandom().sample(_NUMBERS, len(sections) + 2)))
    first, *within, last = (f"[mark {mark}]" for mark in marks)
    request = (
        f"Answer with one JSON object and nothing else: {answer_form}\n"
        f'{len(marks)} lines of this prompt read [mark NUMBER]. Copy their five-digit numbers into "marks".'
    )
    body = "\n".join(f"{line}\n{section}" for line, section in zip(within, sections, strict=True))
    return MarkedPrompt(system=f"{first}\n{instructions}\n\n{request}", user=f"{body}\n{last}\n{request}", marks=marks)


def repeated(prompt: MarkedPrompt, answer: Mapping[str, Any]) -> set[str]:
    return set(re.findall(r"\d+", str(answer.get("marks")))).intersection(prompt.marks)


def _sections(text: str) -> Iterator[str]:
    """Broken between lines where possible, and otherwise between words."""
    length = max(len(text) // _SECTIONS, _SHORTEST_SECTION)
    while len(text) > length:
        end = text.rfind("\n", length // 2, length)
        if end < 0:
            end = text.rfind(" ", length // 2, length)
        if end < 0:
            end = length
        yield text[:end]
        text = text[end:].removeprefix("\n")
    yield text
