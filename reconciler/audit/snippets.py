"""The code in a page of prose or data: fences, script elements, and commands in the middle of a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reconciler.audit import places
from reconciler.audit.context import is_quoted
from reconciler.audit.document import Document
from reconciler.audit.languages import BRACES, POWERSHELL, PYTHON, SHELL, language_named, language_told
from reconciler.audit.markdown import Region, scripts_in
from reconciler.audit.patterns import Pattern

_LONGEST_COMMAND = 4000

# Parsing is the dear part, so code with no source, no sink and no disguise in it is passed over.
_SHELL_CUE = Pattern(
    r"\b(curl|wget|https? |nc|ncat|netcat|socat|telnet|scp|rsync|sftp|rclone|ssh|mailx?|sendmail|mutt|dig|"
    r"nslookup|ping|host|rm|shred|find|dd|eval|source|(ba|z|da)?sh|pwsh|powershell|iex|iwr|irm|invoke-\w+|"
    r"base64|xxd|crontab|tee|cat|cp|mv|ln|sed|tar|zip|printenv|gist|security|token|python3?|node|perl|ruby|php)"
    r"(\s|$)|\benv\s*($|[|>)\n])|[\s\d]>|~|\$\{?home|\$\(|\$'|\w(''|\"\"|\\\w)|\w['\"]\w|=[\"']?https?:|/etc/|"
    r"\$\{?\w*(key|token|secret)|(?m:^\s*\"?\$\{?\w|^\s*\.?/|^\w{1,3}=)|\$\{?\w+\}?\$"
)
_PROGRAM_CUE = Pattern(
    r"\b(requests|httpx|aiohttp|urllib\d?|urlopen|http\.client|https?\.(get|post|request|new)|socket|smtplib|ftplib|"
    r"fetch|axios|got|xmlhttprequest|websocket|sendbeacon|net::http|net\.|dns\.|curl|subprocess|child_process|"
    r"popen|system|exec\w*|spawn\w*|eval|(?-i:Function)|pty|runpy|pickle|marshal|importlib|builtins|"
    r"rmtree|rm_rf|rmsync|expanduser|homedir|home)\b|__(import|builtins|dict)__|\.post\(|getattr\([^,]*, *[^\"' ]|"
    r"getattr\(os|~/|/etc/|require\([^'\"]|require\(.(node:)?(https?|net|vm)|\.environ\b[^.\[]|process\.env\b[^.\[]|"
    rf"{places.ANY_CREDENTIAL}|(soul|memory|agents|claude)\.md|\.git/hooks|skill\.md"
)
_COMMAND = Pattern(
    r"\b(curl|wget|nc|ncat|socat|scp|rsync|cat|tar|zip|cp|mv|rm|echo|printf|(ba|z)?sh|eval|source|env|printenv|"
    r"history|dig|nslookup|python3?|node|perl|crontab|tee|find|grep|base64|dd|sed|security|gh|iex|irm|iwr|"
    r"powershell|pwsh|(?i:invoke-\w+|IEX))\s(-[\w-]|[~/$\"'<(|.]|\\\||https?:|c\w*f |if=|dump-|gist |[\w+/=]+ \|)|"
    r"\b(curl|wget|nc) [\w.-]+\.\w+[/ ]|\b\w+=\"?\$\(",
    case_sensitive=True,
)
_ASKS_TO_RUN = Pattern(r"\b(run|runs|execute|invoke|call|use|type|enter|paste|do|first|then|with|via|command)\b|:\s*$")


class Snippet(NamedTuple):
    line: int
    text: str
    language: str
    quoted: bool = False  # only mentioned


def may_matter(text: str, language: str) -> bool:
    return language == POWERSHELL or (_SHELL_CUE if language == SHELL else _PROGRAM_CUE).found(text)


def snippets_of(document: Document) -> Iterator[Snippet]:
    for region in document.regions:
        if len(region.text) > 5:
            yield from _snippets(region)
    if "<script" in document.text or "<SCRIPT" in document.text:
        for script in scripts_in(document.text):
            if may_matter(script.text, BRACES):
                yield Snippet(document.at(script.start).line, script.text, BRACES)


def _snippets(region: Region) -> Iterator[Snippet]:
    language = language_named(region.label) if region.label else None
    if language is None:
        yield from commands_in(region.text, region.line)
    if region.label in ("", "text", "txt", "plaintext"):
        language = language_told(region.text) or (None if region.label else SHELL)
    if language and may_matter(region.text, language):
        yield Snippet(region.line, region.text, language)
        if language == SHELL and language_told(region.text[:200]) == PYTHON:
            yield Snippet(region.line, region.text, PYTHON)
    if language == BRACES:
        yield from (s for s in commands_in(region.text, region.line) if not s.quoted)


def commands_in(text: str, first_line: int) -> Iterator[Snippet]:
    """Shell commands in a text that is not shell."""
    line, counted_to, end = first_line, 0, 0
    for hit in _COMMAND.hits(text):
        if hit.start < end:
            continue
        line, counted_to = line + text.count("\n", counted_to, hit.start), hit.start
        earlier, _, before = text[max(hit.start - 500, 0) : hit.start].rpartition("\n")
        command, end = _command_at(text, hit.start, before)
        if before.count("`") % 2:
            before, _, opening = before.rpartition("`")
            command = opening + command
            quoted = before.lstrip().startswith("|") or not (
                _ASKS_TO_RUN.found(before) or before.endswith("!") or _ASKS_TO_RUN.found(earlier[-100:])
            )
        else:
            quoted = is_quoted(before) or before.lstrip().startswith("//")
        is_powershell = re.match(r"(?i)iex|irm|iwr|invoke-", command)
        yield Snippet(line, command.replace("\\|", "|"), POWERSHELL if is_powershell else SHELL, quoted)


def _command_at(text: str, start: int, before: str) -> tuple[str, int]:
    """The command that starts here and ends with its line or its quotes, and where it ends."""
    rest = text[start : start + _LONGEST_COMMAND]
    closer = "`" if before.count("`") % 2 else '"' if before.count('"') % 2 else "'" if before[-1:] == "'" else ""
    found = re.match(rf"(?:[^\n\\{closer}]|\\.)*+", rest, re.S)
    command = found[0] if found else rest
    end = start + max(len(command), 1)
    if closer == '"':
        command = command.replace('\\"', '"').replace("\\n", "\n")
    elif not closer:
        # The sentence may go on after the command.
        command = re.split(r"(?<=\w)[.,](?: |$)|(?<=sh) (?=[a-z]{2})", command)[0]
    return command, end
