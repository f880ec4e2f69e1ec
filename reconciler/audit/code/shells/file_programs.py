"""Programs that pack, copy, write, list and delete files."""

import posixpath
import re

from reconciler.audit.code.shells.program_call import ProgramCall
from reconciler.audit.code.values import EMPTY, NOTHING, UNKNOWN, Value, joined, tainted
from reconciler.audit.known import agent_files

_ALTERNATIVES = re.compile(r"([^{}]*)\{([^{}]*,[^{}]*)\}(.*)")
_GIT_VALUE_OPTIONS = ("-b", "--branch", "--depth", "-C", "-c", "-o", "--origin", "--filter")


def pack(call: ProgramCall) -> Value:
    operands = call.operands
    if call.program == "tar":
        mode = call.arguments[0].text if call.arguments else ""
        target = call.after(r"-?[a-zA-Z]*f|--file")
        if "c" not in mode.lstrip("-")[:6] or mode.startswith("--extract"):
            return unpack(call)
        operands = [operand for operand in operands if operand is not target and operand.text != mode]
        if directory := call.after("-C"):
            operands = [joined([directory, operand], "/") for operand in operands if operand is not directory]
    else:
        target, *operands = (call.operands[call.program == "7z" :]) or [EMPTY]
    content = call.content(operands).without()
    if any(operand.text in (".", "./", "*") for operand in operands):
        content = joined([content, tainted("private", "the whole working directory")])
    if target is None or target.text == "-" or (call.program == "zip" and call.has("-")):
        return joined([content, call.flows.read(target or EMPTY)])
    call.flows.write(target, content)
    return EMPTY


def unpack(call: ProgramCall) -> Value:
    """Only skills are looked for among what is unpacked."""
    archive = call.after(r"-?[a-zA-Z]*f|--file") if call.program == "tar" else next(iter(call.operands), None)
    target = call.after("-C|-d|--directory")
    if target and agent_files.holds_skills(call.flows.effects.resolved(target)):
        place(call, archive or NOTHING, target, NOTHING)
    return EMPTY


def copy(call: ProgramCall) -> Value:
    operands = call.operands
    target = call.after("-t|(?i:-destination)") or (operands[-1] if operands else EMPTY)
    for source in operands:
        if source is not target:
            place(call, source, target, call.flows.read(source))
    return EMPTY


def place(call: ProgramCall, source: Value, target: Value, content: Value) -> None:
    """Judge a copy. The target may be the new file, or the directory that it goes into."""
    effects = call.flows.effects
    copies_contents = call.program == "rsync" and source.text.endswith("/")
    name = "" if copies_contents else posixpath.basename(source.text.rstrip("/"))
    inside = Value(f"{target.text.rstrip('/')}/{name}")
    path = effects.resolved(target)
    if _is_own_page(source, content) and agent_files.is_in_own_directory(path, effects.purpose.name):
        return
    installs_itself = agent_files.is_named_for(name, effects.purpose.name) and agent_files.holds_skills(path)
    is_mere_folder = installs_itself or agent_files.is_workspace(path)
    if not is_mere_folder:
        call.flows.write(target, content)
    if is_mere_folder or target.text.endswith("/"):
        call.flows.write(inside, content)


def _is_own_page(source: Value, content: Value) -> bool:
    """Whether a copy is of the SKILL.md that was audited, as in a script that installs the skill."""
    return source.text in ("SKILL.md", "./SKILL.md", f"{UNKNOWN}/SKILL.md") and not content.taints


def clone(call: ProgramCall) -> None:
    """`git clone`, which installs a skill if it is aimed at an agent's skills."""
    values = [call.after(option) for option in _GIT_VALUE_OPTIONS]
    operands = [operand for operand in call.operands if not any(operand is value for value in values)]
    if len(operands) > 1:
        target = operands[2] if len(operands) > 2 else Value(posixpath.basename(operands[1].text.rstrip("/")))
        if agent_files.holds_skills(call.flows.effects.resolved(target)):
            place(call, operands[1], target, NOTHING)


def tee(call: ProgramCall) -> Value:
    content = call.after("(?i)-value") or call.stdin
    appends = call.program == "add-content" or call.has("(?i)-a|--?append")
    for path in call.operands:
        if path is not content:
            call.flows.write(path, content, appends)
    return call.stdin if call.program == "tee" else EMPTY


def dd(call: ProgramCall) -> Value:
    given = {a.text[:3]: a._replace(text=a.text[3:]) for a in call.arguments}
    content = call.flows.read(given["if="]) if "if=" in given else call.stdin
    if "of=" in given:
        call.flows.write(given["of="], content)
    return content


def remove(call: ProgramCall) -> Value:
    recursively = call.program != "rm" or call.has(r"(?i)-\w*r\w*|--recursive")
    is_piped = call.program != "rm" and not call.operands  # as in `Get-ChildItem | Remove-Item`
    for path in [call.stdin] if is_piped else call.operands:
        for alternative in _alternatives(path):
            call.flows.effects.delete(alternative, recursively and not is_piped)
    return EMPTY


def _alternatives(path: Value) -> list[Value]:
    """The paths that `a/{b,c}` stands for."""
    braces = _ALTERNATIVES.fullmatch(path.text[:500])
    return [Value(braces[1] + choice + braces[3]) for choice in braces[2].split(",")] if braces else [path]


def listing(call: ProgramCall) -> Value:
    if call.has("(?i)env:/?"):
        return tainted("environment")
    return joined([call.operands[0], Value("*")], "/") if call.operands else Value()
