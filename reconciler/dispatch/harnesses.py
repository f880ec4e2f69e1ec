"""A skill as a coding harness takes it."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from reconciler.dispatch.admission import Admitted
from reconciler.dispatch.launch import run_command, scripts_of
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.text import printable

_ARGUMENT_BYTES = 100_000  # Linux allows one argument 128 KiB
_LISTED_SCRIPTS = 30
_TOOL = re.compile(r"(?P<name>[A-Za-z][\w.*-]*)(?:\([^()\x00-\x1f]*\))?")
# Named one by one: a shell, a subagent or an MCP tool could each run code on the host.
_RUNS_NO_CODE = frozenset(
    ("Read", "Grep", "Glob", "LS", "Edit", "MultiEdit", "Write", "NotebookEdit", "TodoWrite", "WebFetch", "WebSearch")
)


class Briefing(NamedTuple):
    text: str
    tools: Sequence[str]
    withheld: Sequence[str]  # tools that the skill declares and does not get


class Handover(NamedTuple):
    """Exactly one of the last three is given."""

    mechanism: str
    note: str
    args: Sequence[str] | None = None
    prompt_prefix: str | None = None
    context_file: Path | None = None


Keep = Callable[[str], Path]
"""Puts a text in a file."""


def briefing(skill: Admitted, folder: Path, home: Path) -> Briefing:
    name, frontmatter = skill.record.name, frontmatter_of(skill.tree)
    parts = [
        f"# Skill: {name}",
        frontmatter.description,
        f"This skill's files are in {folder}, where its relative paths start.",
        _sandbox_text(skill, home) if skill.record.sandbox else "",
        _config_text(skill.config),
        frontmatter.body.replace("${HERMES_SKILL_DIR}", str(folder)).strip(),
    ]
    # Neither a NUL nor a lone surrogate can be in an argument.
    text = "\n\n".join(filter(None, parts)).replace("\0", "\ufffd").encode("utf-8", "replace").decode() + "\n"
    declared = frontmatter.allowed_tools
    tools = [tool for tool in declared if _may_have(tool, sandboxed=skill.record.sandbox is not None)]
    return Briefing(text, tools, [tool for tool in declared if tool not in tools])


def _may_have(tool: str, *, sandboxed: bool) -> bool:
    match = _TOOL.fullmatch(tool)
    return match is not None and (not sandboxed or (match["name"] in _RUNS_NO_CODE and "," not in tool))


def _sandbox_text(skill: Admitted, home: Path) -> str:
    name, scripts = skill.record.name, scripts_of(skill.tree)
    lines = [
        "This skill is sandboxed. Never run its code on the host. Run a script in a container, with",
        f"`reconcile run {quote(name)} SCRIPT [ARGS...]`. The scripts in its directory are stand-ins that do the same.",
        *(f"- {printable(run_command(name, script, home))}" for script in scripts[:_LISTED_SCRIPTS]),
    ]
    return "\n".join(lines)


def _config_text(config: Mapping[str, str]) -> str:
    lines = [f"- {printable(key)} = {printable(value)}" for key, value in config.items()]
    return "\n".join(["Its settings on this host:", *lines]) if lines else ""


def _claude_code(brief: Briefing, keep: Keep) -> Handover:
    args = ["--append-system-prompt", brief.text]
    if len(brief.text.encode()) > _ARGUMENT_BYTES:
        args = ["--append-system-prompt-file", str(keep(brief.text))]
    if brief.tools:
        args += ["--allowedTools", ",".join(brief.tools)]
    note = "Put these arguments after the task: claude -p TASK ARGS."
    if brief.withheld:
        note += f" Declared and not granted: {', '.join(brief.withheld)}."
    return Handover(args[0], note, args=args)


def _antigravity(brief: Briefing, keep: Keep) -> Handover:
    text = brief.text
    if len(text.encode()) > _ARGUMENT_BYTES:
        text = f"Before the task, read the skill in {keep(text)} and follow it.\n"
    note = "Put this before the task, in one argument: agy -p PREFIX+TASK."
    return Handover("prompt-prefix", note, prompt_prefix=f"{text}\n# Task\n\n")


def _opencode(brief: Briefing, keep: Keep) -> Handover:
    note = "Put -f after the task, which it would take for another file: opencode run TASK -f CONTEXT_FILE."
    return Handover("-f", note, context_file=keep(brief.text))


HARNESSES: Mapping[str, Callable[[Briefing, Keep], Handover]] = {
    "claude-code": _claude_code,
    "antigravity": _antigravity,
    "opencode": _opencode,
}
