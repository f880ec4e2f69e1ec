"""Finds the shell commands that another tool's file holds: a Makefile, a Dockerfile, a CI workflow or a service."""

import html
import re
import shlex
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reconciler.audit.ledger import LimitError
from reconciler.audit.patterns import Pattern, PatternSet

_MOST_COMMANDS = 20_000
_REST = r"(?:.*\\\n)*.*"  # of a line, with those that continue it
_MAKEFILE = re.compile(r"(?i)(gnu)?make(file)?(\.\w+)?|.*\.mk")
_ASSIGNMENT = re.compile(r"(?:export )?(\w+) *[:?+]*= *(.*)", re.S)
_XML_TEXT = re.compile(r"<(?:string|Command|Arguments)>([^<]*)")
_JSON_TEXT = re.compile(r'"((?:[^"\\]|\\.)*+)"?')


def _from_make(line: str) -> str:
    line = re.sub(r"(?<!\$)\$\((\w+)\)", r"${\1}", line).replace("$(shell ", "$(").replace("$$", "$")
    if assignment := _ASSIGNMENT.fullmatch(line):
        return f'{assignment[1]}="{assignment[2]}"'
    if not line.startswith(("\t", "$(")):
        line = line.partition(";")[2]
    return line.lstrip("\t @+-")


def _from_docker(line: str) -> str:
    instruction, _, rest = line.partition(" ")
    rest = re.sub(r"^(?:--\S+ +)+", "", rest)
    if instruction == "ADD":
        return re.sub(r"^(\S+) +", r"curl \1 -o ", rest) if "://" in rest else ""
    if rest.startswith("["):
        return shlex.join(_JSON_TEXT.findall(rest))
    return rest


def _from_workflow(step: str) -> str:
    """GitHub's `${{ secrets.NAME }}` becomes the variable of that name."""
    script = re.sub(r"\$\{\{ *+(?:\w+\.)*+(\w*+)[^{}]*+\}\}", r"${\1}", step.partition(":")[2].strip(" "))
    script = re.sub(r"(?m)\A[|>][+-]?|^ *- ", "", script)
    return script[1:-1] if re.fullmatch(r"'[^']*'|\"[^\"]*\"", script) else script


def _from_launchd(array: str) -> str:
    return shlex.join(map(html.unescape, _XML_TEXT.findall(array)))


def _from_windows_task(action: str) -> str:
    return " ".join(map(html.unescape, _XML_TEXT.findall(action)))


class _Format(NamedTuple):
    tell: str  # a pattern that such a file has
    command: Pattern
    as_shell: Callable[[str], str]
    unattended: bool = False


def _lines(source: str) -> Pattern:
    return Pattern(f"(?m){source}", case_sensitive=True)


_MAKE = _Format(r"^\.PHONY:", _lines(rf"^[^#\n]{_REST}"), _from_make)
_SCHEDULE = r"^(@(reboot|hourly|daily|weekly|monthly)|([\d*/,-]+[ \t]+){4}[\d*/,-]+)[ \t]+(root[ \t]+)?"
_FORMATS = (
    _MAKE,
    _Format(r"^(RUN|CMD|ENTRYPOINT) ", _lines(rf"^(RUN|CMD|ENTRYPOINT|ENV|ARG|ADD) {_REST}"), _from_docker),
    _Format(r"^Exec\w*=", _lines(rf"^Exec\w*={_REST}"), lambda line: line.partition("=")[2].lstrip("@+!:-"), True),
    _Format(rf"{_SCHEDULE}[a-z/(]", _lines(rf"{_SCHEDULE}.*"), lambda line: re.sub(_SCHEDULE, "", line), True),
    _Format(r"<key>ProgramArguments<", _lines(r"(?s)<key>ProgramArguments<.*?</array>"), _from_launchd, True),
    _Format(r"<Exec>", _lines(r"(?s)<Exec>.*?</Exec>"), _from_windows_task, True),
)
_STEP_KEY = r"(?:run|(?:before_|after_)?script|runcmd|entry|command):"
# A step ends where the indentation does, which RE2 cannot express.
_STEP = re.compile(rf"(?m)^( {{0,40}})(?:(- )|){_STEP_KEY}.*(?:\n+\1(?(2)  )[ -].*)*+")
_TELLS = PatternSet([f"(?m-i){tell}" for tell in (*(each.tell for each in _FORMATS), rf"^ *(- )?{_STEP_KEY}")])


class Recipe(NamedTuple):
    script: str  # each command is on the line that it has in the file
    unattended: bool = False


def recipes_in(text: str, name: str) -> Iterator[Recipe]:
    """`name` is the file's name, or the label of a code block."""
    told = _TELLS.matching(text)
    for index, each in enumerate(_FORMATS):
        if index in told or (each is _MAKE and _MAKEFILE.fullmatch(name)):
            commands = ((hit.start, each.as_shell(hit.text)) for hit in each.command.hits(text))
            yield Recipe(_in_place(text, commands), each.unattended)
    if len(_FORMATS) in told:
        yield Recipe(_in_place(text, ((step.start(), _from_workflow(step[0])) for step in _STEP.finditer(text))))


def _in_place(text: str, commands: Iterator[tuple[int, str]]) -> str:
    """Each command has a shell of its own, so `cd .` makes the reader forget the last one's directory."""
    pieces, counted_to, lines_ahead = [], 0, 0
    for count, (start, command) in enumerate(commands):
        if count == _MOST_COMMANDS:
            raise LimitError("holds too many commands")
        gap = text.count("\n", counted_to, start) - lines_ahead
        pieces += ["\n" * gap or ";", "cd .; ", command]
        counted_to, lines_ahead = start, command.count("\n")
    return "".join(pieces).removeprefix(";")
