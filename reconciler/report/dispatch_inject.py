"""What `inject` hands over, as text and as JSON."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from reconciler.app.inject import Injection
from reconciler.report.lines import Line

# What a CI runner obeys in its log. No command has a name as short as the `a-z` of a shell's `${name##[a-z]}`.
_LEADING_COMMAND = re.compile(r"^(\s*)(::[\w-]+.*::)")
_BRACKETED_COMMAND = re.compile(r"##(\[[A-Za-z][A-Za-z.-]{3,}[] ])")


def injection_data(injection: Injection) -> dict[str, Any]:
    handover, record = injection.handover, injection.skill.record
    carried = {
        "args": handover.args,
        "prompt_prefix": handover.prompt_prefix,
        "context_file": handover.context_file and str(handover.context_file),
    }
    return {
        "engine": injection.engine,
        "mechanism": handover.mechanism,
        "note": handover.note,
        **{key: value for key, value in carried.items() if value},
        "name": record.name,
        "digest": record.digest,
        "sandboxed": record.sandbox is not None,
        "skill_dir": str(injection.folder),
        "warning": injection.skill.warning or None,
    }


def injection_lines(injection: Injection) -> Iterator[Line]:
    handover = injection.handover
    arguments = handover.args or ["-f", str(handover.context_file)]
    for text in (handover.prompt_prefix or shlex.join(arguments)).split("\n"):
        yield Line(_without_commands(text))


def _without_commands(text: str) -> str:
    """Markdown's own escape, so that the prompt means what it meant."""
    text = _LEADING_COMMAND.sub(r"\1\\\2", text)
    return _BRACKETED_COMMAND.sub(r"##\\\1", text)


def injection_notes(injection: Injection) -> Iterator[Line]:
    yield Line(f"{injection.engine}: {injection.handover.note}", "quiet")
    if injection.skill.warning:
        yield Line(f"warning: {injection.skill.warning}", "warning")
