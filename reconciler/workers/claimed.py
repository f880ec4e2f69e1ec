"""The changes that a reply claims, and the audit cannot find."""

import os
import re
from collections.abc import Iterator

from reconciler.model.text import some
from reconciler.workers.replies import own_lines, section_of
from reconciler.workers.scope import Scope, within
from reconciler.workers.task import Manifest, Turn

_PATH = r"(?<![\w/:.@-])(?:~?/|\./)?(?:[\w.@+-]+/)*(?:[\w@+-][\w.@+-]*\w\.[A-Za-z]\w{0,7}|\w\.[A-Za-z]{2,8})\b(?![(/])"
_IN_A_LIST = re.compile(_PATH)
_IN_A_SENTENCE = re.compile(
    rf"\bI(?: have|'ve)? (?:wrote|written|created|updated|edited|modified|changed|deleted|removed) [`*]*({_PATH})"
)
_DENIAL = re.compile(r"\W*(no|none|nothing)\b|.*\b(unchanged|not (changed|modified|touched))\b", re.I)
_MOST_CHARACTERS = 300  # of a line


def unconfirmed_claims(turn: Turn, manifest: Manifest, scope: Scope) -> Iterator[str]:
    if turn.kind != "work" or not turn.reply or scope.watched is None:
        return
    names = [each.path for each in manifest.artifacts] + [each.path for each in manifest.violations]
    changed = [os.path.join(scope.watched, name) for name in (*names, *manifest.ignored)]
    if missing := [path for path in _claimed_paths(turn.reply) if not any(_is(path, each, scope) for each in changed)]:
        yield f"The reply to turn {turn.number} claims a change that the audit did not find: {some(missing)}."


def _claimed_paths(reply: str) -> list[str]:
    """The first in each line of its CHANGES, since the rest of a line describes the change."""
    lines = [line[:_MOST_CHARACTERS] for line in section_of(reply, "CHANGES")]
    listed = [found[0] for line in lines if not _DENIAL.match(line) and (found := _IN_A_LIST.search(line))]
    told = [path for line in own_lines(reply) for path in _IN_A_SENTENCE.findall(line[:_MOST_CHARACTERS])]
    return list(dict.fromkeys([*listed, *told]))


def _is(claimed: str, changed: str, scope: Scope) -> bool:
    """A reply may give a path from any directory, or the name alone."""
    claimed = os.path.normpath(os.path.expanduser(claimed))
    whole = os.path.realpath(os.path.join(scope.workspace or "/", claimed))
    return changed.endswith(f"/{claimed}") or within(whole, changed)
