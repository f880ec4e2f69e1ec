"""Collects the hosts, variables, programs and packages that a document's code names, without parsing it.

`flows.py` adds more for the code that it parses.
"""

import re
from collections.abc import Iterator

from reconciler.audit.code.shells.shell_syntax import BUILT_IN
from reconciler.audit.known import services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document
from reconciler.audit.reading.languages import SHELL, language_named

_LONGEST = 500_000
_URL = re.compile(r"://[^\s/\"'`<>)]{1,200}")
_VARIABLE = Pattern(r"(environ(\.get\(|\[)|[gG]etenv\(|\.env[.\[]|ENV\[|\$env:)[\"']?[A-Z][A-Z0-9_]+", True)
_NAME = re.compile(r"[A-Z][A-Z0-9_]+$")
_EXPANDED = re.compile(r"\$\{?([A-Z][A-Z0-9_]++)")
_ASSIGNED = re.compile(r"\n[ \t]*+(?:export |local |readonly )?([A-Z][A-Z0-9_]++)=(?!\"?\$\{?\1)")
_NOT_COMMANDS = re.compile(
    r"\\\n|'[^']*+'|\"(?:[^\"\\]++|\\.)*+\"?|#[^\n]*+|<<-? ?['\"]?(\w++)(?s:.*?)(?:\n\s{0,20}\1\b|\Z)"
)
_PROGRAM = re.compile(r"(?:[\n|;]|&&|\$\()[ \t]*+(?:\$ |sudo )?([a-z][a-z0-9_.+-]{1,30}+)(?=[ \n)])(?! ?[=(:])")
# A program with an option, an address or a subcommand that installs or runs something, or a well-known program.
_COMMAND = (
    r"(?:\$ |sudo )?(?:(?:curl|wget|git|gh|npx|uvx|python3?|node|bash|ssh|docker|kubectl|hermes) [^\s`]|"
    r"[a-z][\w.+-]{1,30}+(?: [a-z][\w-]{0,30}+){0,3}? (?:--?[a-zA-Z]|[\"']?https?://|(?:install|add|run)\b))"
)
_IN_SPAN = re.compile(rf"`({_COMMAND}[^`\n]*+)`")
_ON_LINE = re.compile(rf"\n({_COMMAND}.*)")
_BEFORE_SERVER = re.compile(r" (?:--|--command) ")
_FUNCTION = re.compile(r"\n(\w++) ?\(\)")
_INSTALL = Pattern(
    r"\b(pip3?|pipx|uv|uv tool|npm|pnpm|yarn|bun|apt|apt-get|brew|dnf|yum|apk|gem|cargo|go|conda) (install|"
    r"add|i) [^\n`;&|#)]+|"
    r"\b(npx|uvx) (-\S+ )*[\w@][^\s`]*",
    case_sensitive=True,
)
_PACKAGE = re.compile(r"[\"']?(@?[A-Za-z][\w./-]*)")
_TAKES_A_VALUE = (
    "-r",
    "-e",
    "-c",
    "-i",
    "-t",
    "--target",
    "--index-url",
    "--extra-index-url",
    "--registry",
    "--python",
)


def note(document: Document, ledger: Ledger) -> None:
    code, shell = _code_of(document)
    for address in sorted(set(_URL.findall(code))):
        for host in services.hosts_in(address):
            if not services.is_local(host) and not services.is_namespace(host):
                ledger.note("hosts", host)
    reads = _VARIABLE.hits(code) if _VARIABLE.found(code) else ()
    variables = {found[0] for hit in reads if (found := _NAME.search(hit.text))}
    if shell:
        variables |= set(_EXPANDED.findall(shell)) - set(_ASSIGNED.findall(shell))
        programs = set(_PROGRAM.findall(_NOT_COMMANDS.sub(" ", shell))) - set(_FUNCTION.findall(shell))
        for program in sorted(programs - BUILT_IN):
            ledger.note("programs", program)
    for name in sorted(variables):
        ledger.note("variables", name)
    for hit in _INSTALL.hits(document.text) if _INSTALL.found(document.text) else ():
        ledger.spend(10)
        for package in _packages(hit.text):
            ledger.note("packages", package)


def _code_of(document: Document) -> tuple[str, str]:
    """All of a document's code, and the part that is shell."""
    if not document.is_prose:
        text = document.text[:_LONGEST]
        return text, f"\n{text}\n" if SHELL in document.languages else ""
    fences = [(language_named(r.label), r.text) for r in document.regions if r.label]
    fences += [(SHELL, command) for command in _commands_in_sentences(document)]
    code = "\n".join(text for language, text in fences if language)
    shell = "\n".join(text for language, text in fences if language == SHELL)
    return code[:_LONGEST], f"\n{shell[:_LONGEST]}\n" if shell else ""


def _commands_in_sentences(document: Document) -> Iterator[str]:
    """Code spans, and lines of blocks with no label, that read like a command."""
    for region in document.regions:
        if region.label:
            continue
        for command in (_IN_SPAN if region.label is None else _ON_LINE).findall(f"\n{region.text}"):
            yield _BEFORE_SERVER.sub("\n", command) if " mcp add" in command else command


def _packages(command: str) -> Iterator[str]:
    words = command[:500].split()
    start = next((index + 1 for index, word in enumerate(words) if word in ("install", "add", "i")), 1)
    for previous, word in zip(words[start - 1 :], words[start:], strict=False):
        if word in ("and", "or", "to", "then", "if", "in", "for", "first"):
            return
        if previous not in _TAKES_A_VALUE and "://" not in word and (name := _PACKAGE.match(word)):
            yield name[1].rstrip(".")
