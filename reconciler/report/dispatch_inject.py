"""What `inject` hands over, as text and as JSON."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from reconciler.app.inject import Injection
from reconciler.dispatch.injecting.briefing import InjectedSkill
from reconciler.dispatch.injecting.harnesses import Handover
from reconciler.report.lines import Line

# What a CI runner obeys in its log. No command has a name as short as the `a-z` of a shell's `${name##[a-z]}`.
_LEADING_COMMAND = re.compile(r"^(\s*)(::[\w-]+.*::)")
_BRACKETED_COMMAND = re.compile(r"##(\[[A-Za-z][A-Za-z.-]{3,}[] ])")


def injection_data(injection: Injection) -> dict[str, Any]:
    """The fields of a skill at the top level are those of the first."""
    handover, record = injection.handover, injection.skill.record
    carried = {
        "args": handover.args,
        "prompt_prefix": handover.prompt_prefix,
        "context_file": handover.context_file and str(handover.context_file),
        "context_files": [str(file) for file in handover.context_files],
        "rules_file": handover.rules_file and str(handover.rules_file),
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
        "warning": "\n".join(injection.warnings) or None,
        "skills": [_skill_data(skill, handover) for skill in injection.skills],
    }


def _skill_data(injected: InjectedSkill, handover: Handover) -> dict[str, Any]:
    grants = handover.grants.get(injected.name)
    return {
        "name": injected.name,
        "digest": injected.skill.record.digest,
        "sandboxed": injected.sandboxed,
        "skill_dir": str(injected.folder),
        "run_command": shlex.join(injected.run_words) or None,
        "granted": list(grants.granted) if grants else None,
        "withheld": list(grants.withheld) if grants else None,
    }


def injection_lines(injection: Injection) -> Iterator[Line]:
    handover = injection.handover
    arguments = handover.args or [word for file in handover.context_files for word in ("-f", str(file))]
    for text in (handover.prompt_prefix or shlex.join(arguments)).split("\n"):
        yield Line(_without_commands(text))


def _without_commands(text: str) -> str:
    """Markdown's own escape, so that the prompt means what it meant."""
    text = _LEADING_COMMAND.sub(r"\1\\\2", text)
    return _BRACKETED_COMMAND.sub(r"##\\\1", text)


def injection_notes(injection: Injection) -> Iterator[Line]:
    yield Line(f"{injection.engine}: {injection.handover.note}", "quiet")
    for warning in injection.warnings:
        yield Line(f"warning: {warning}", "warning")
