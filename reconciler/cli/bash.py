"""Completion in bash, which cuts a word at `:` and `=`, and inserts an answer without quoting it."""

import os
import re
from itertools import pairwise

from typer._click.shell_completion import CompletionItem, add_completion_class
from typer._completion_classes import BashComplete

_CUT = re.compile(r"[:=]+")
_NEEDS_QUOTING = re.compile(r"[^\w@%+=:,./\x80-\U0010ffff-]")


def mend_bash_completion() -> None:
    """Call it once typer has built the command, which registers typer's own class."""
    add_completion_class(_WholeWords, "bash")


class _WholeWords(BashComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        before, piece = super().get_completion_args()
        *arguments, incomplete = _rejoined([*before, piece])
        return arguments, incomplete

    def format_completion(self, item: CompletionItem) -> str:
        text = str(item.value).removeprefix(self._before_the_last_cut())
        if _is_within_quotes():
            return text
        return _NEEDS_QUOTING.sub(r"\\\g<0>", text)

    def _before_the_last_cut(self) -> str:
        """bash replaces only what follows it."""
        _, piece = super().get_completion_args()
        _, incomplete = self.get_completion_args()
        if incomplete.startswith("-"):
            incomplete = incomplete.partition("=")[2]
        return incomplete if _CUT.fullmatch(piece) else incomplete.removesuffix(piece)


def _rejoined(pieces: list[str]) -> list[str]:
    words = pieces[:1]
    for previous, piece in pairwise(pieces):
        follows_cut = piece and _CUT.fullmatch(previous)
        if follows_cut or _CUT.fullmatch(piece):
            words[-1] += piece
        else:
            words.append(piece)
    return words


def _is_within_quotes() -> bool:
    words, position = os.environ["COMP_WORDS"].split("\n"), int(os.environ["COMP_CWORD"])
    return position < len(words) and words[position].startswith(("'", '"'))
