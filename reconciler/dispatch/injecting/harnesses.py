"""Skills as each coding harness takes them."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from reconciler.dispatch.injecting.attachments import attachable_parts
from reconciler.dispatch.injecting.briefing import Briefing
from reconciler.dispatch.injecting.claude_rules import claude_rules
from reconciler.dispatch.injecting.grants import Grants
from reconciler.model.names import folder_name

_ARGUMENT_BYTES = 100_000  # Linux allows one argument 128 KiB
# In a query, Hermes replaces these with a file, a page or a diff before the model is asked.
_HERMES_REFERENCE = re.compile(r"(?<![\w/])@(?=(?:diff|staged)\b|(?:file|folder|git|url):)")


class Handover(NamedTuple):
    """Exactly one of `args`, `prompt_prefix` and `context_file` is given."""

    mechanism: str
    note: str
    args: Sequence[str] | None = None
    prompt_prefix: str | None = None
    context_file: Path | None = None
    context_files: Sequence[Path] = ()  # `context_file`, and the parts that follow it
    rules_file: Path | None = None  # for Codex, which takes no rule as an argument
    grants: Mapping[str, Grants] = {}  # by skill, where the harness takes permissions as arguments
    warnings: Sequence[str] = ()


Keep = Callable[[str, str], Path]
"""Puts a text in a file with that suffix."""


def _claude_code(briefing: Briefing, keep: Keep) -> Handover:
    text, rules = briefing.text, claude_rules(briefing)
    args = ["--append-system-prompt", text]
    if not _fits_an_argument(text):
        args = ["--append-system-prompt-file", str(keep(text, ".md"))]
    for flag, listed in (("--allowedTools", rules.allowed), ("--disallowedTools", rules.denied)):
        if listed:
            joined = ",".join(listed)
            args += [flag, joined] if _fits_an_argument(joined) else [flag, *listed]
    note = "Put these arguments after the task: claude -p TASK ARGS."
    if withheld := dict.fromkeys(tool for grants in rules.grants.values() for tool in grants.withheld):
        note += f" Declared and not granted: {', '.join(withheld)}."
    return Handover(args[0], note, args=args, grants=rules.grants, warnings=rules.warnings)


def _codex(briefing: Briefing, keep: Keep) -> Handover:
    """Not `developer_instructions`, which would replace the user's own."""
    handover = _prefixed(briefing.text, "codex exec", keep)
    runners = [skill for skill in briefing.skills if skill.run_words]
    if not runners:
        return handover
    patterns = [json.dumps(list(skill.run_words), ensure_ascii=False) for skill in runners]
    file = keep("".join(f'prefix_rule(pattern={pattern}, decision="allow")\n' for pattern in patterns), ".rules")
    name = quote("-".join(["reconcile", *(folder_name(skill.name) for skill in runners)])[:60] + ".rules")
    folder = '"${CODEX_HOME:-$HOME/.codex}"/rules'
    note = (
        f"{handover.note} Codex's own sandbox cannot reach a container engine. To let the scripts run: "
        f"mkdir -p {folder} && cp {quote(str(file))} {folder}/{name}"
    )
    return handover._replace(note=note, rules_file=file)


def _hermes(briefing: Briefing, keep: Keep) -> Handover:
    """Not `--skills`, which finds only the skills that are installed in Hermes."""
    return _prefixed(_HERMES_REFERENCE.sub(r"@\\", briefing.text), "hermes chat -q", keep)


def _antigravity(briefing: Briefing, keep: Keep) -> Handover:
    return _prefixed(briefing.text, "agy -p", keep)


def _opencode(briefing: Briefing, keep: Keep) -> Handover:
    *earlier, last = attachable_parts(briefing.text)
    files = [keep(last, ".md")]
    for part in reversed(earlier):
        files.insert(
            0, keep(f"{part}\nThis text goes on in {files[0]}. Read that too, unless it is attached.\n", ".md")
        )
    note = "Put -f after the task, which it would take for another file: opencode run TASK -f CONTEXT_FILE."
    if earlier:
        note += f" The text is in {len(files)} parts, since OpenCode cuts a long file: give each its own -f."
    return Handover("-f", note, context_file=files[0], context_files=files)


def _text(briefing: Briefing, keep: Keep) -> Handover:
    return Handover("text", "For an agent that follows the skill itself.", prompt_prefix=briefing.text)


def _prefixed(text: str, command: str, keep: Keep) -> Handover:
    if not _fits_an_argument(text):
        text = f"Before the task, read the skill in {keep(text, '.md')} and follow it.\n"
    note = f"Put this before the task, in one argument: {command} PREFIX+TASK."
    return Handover("prompt-prefix", note, prompt_prefix=f"{text}\n# Task\n\n")


def _fits_an_argument(text: str) -> bool:
    return len(text.encode()) <= _ARGUMENT_BYTES


HARNESSES: Mapping[str, Callable[[Briefing, Keep], Handover]] = {
    "claude-code": _claude_code,
    "codex": _codex,
    "hermes": _hermes,
    "antigravity": _antigravity,
    "opencode": _opencode,
    "text": _text,
}
