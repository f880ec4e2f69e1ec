"""Finds the commands that install another skill, in prose and in code of any language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reconciler.audit.known.agent_files import is_named_for, is_readme
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.context import is_forbidden, is_negated
from reconciler.audit.reading.document import Document, TextSite

_GAP = r"""(?:["', \t]|\\\n)+"""  # also between the items of a list of arguments
_OPTIONS = rf"(?:-[\w=-]+{_GAP}(?:[\w-]+{_GAP})?)*"
_VERSION = r"(?:@[\w.]+)?"
_INSTALLER = Pattern(
    rf"\b((hermes|openclaw|gemini|gh){_GAP}{_OPTIONS}skills?{_GAP}install|"
    rf"(clawd?hub|skillhub|openskills){_VERSION}{_GAP}{_OPTIONS}install|"
    rf"(npx|bunx|pnpx|dlx|exec){_GAP}{_OPTIONS}(skills{_VERSION}{_GAP}(add|install)|add-skill{_VERSION})){_GAP}"
)
_TAKES_REPOSITORY = re.compile(r"(?i)npx|bunx|pnpx|dlx|exec|openskills|gemini|gh")
_COMMAND_END = re.compile(r"[\n`;|&)\]]| #| \d?>|\.(?<=\w\.)(?: |$)")
_OPTIONS_WITH_VALUE = ("-a", "--agent", "--category", "--name", "--version", "--dir", "--workdir", "--scope")
_PLACEHOLDER = re.compile(r"(?i)[<\[.…].*|(owner|user|org)/repo.*|((my|your|some)-)?(skill[-_]?)?(name|slug|id|skill)")
_WORDS_OF_A_SENTENCE = ("to", "and", "or", "is", "for", "with", "command", "will", "can")
_INSTALL_HEADING = re.compile(r"(?i)install|set ?up|start|安装")


class _Install(NamedTuple):
    site: TextSite
    source: str  # a skill, or a repository of them
    chosen: list[str]  # the skills that it names beside the source
    takes_repository: bool


def check(document: Document, ledger: Ledger, skill: str) -> None:
    installs = list(_installs_in(document, ledger))
    for install in installs:
        if _is_own_collection(install, installs[0]):
            continue
        others = [name for name in _skills_of(install) if not _is_own(name, skill)]
        if others:
            name = install.source if others[0] == "*" else others[0]
            ledger.report("agent-tampering/skill-installed", install.site, f"installs another skill: {name}")


def _installs_in(document: Document, ledger: Ledger) -> Iterator[_Install]:
    if not _INSTALLER.found(document.text):
        return
    for hit in _INSTALLER.hits(document.text):
        ledger.spend(50)
        site = document.at(hit.start)
        before, region = site.around(300, 0), document.region_at(site.line)
        is_prose = document.is_prose and (region is None or region.label is None)
        if is_prose and (is_negated(before.replace("`", "")) or is_forbidden(site)):
            continue
        operands, chosen = _arguments_in(document.text[hit.end : hit.end + 1000])
        if not operands or operands[0] in _WORDS_OF_A_SENTENCE:
            continue
        is_in_sentence = is_prose and before.count("`") % 2 == 0
        takes_repository = _TAKES_REPOSITORY.match(hit.text) is not None
        for source in operands[:1] if is_in_sentence or takes_repository else operands:
            if re.search(r"\w", source) and not _PLACEHOLDER.fullmatch(source):
                yield _Install(site, source, chosen, takes_repository)


def _arguments_in(text: str) -> tuple[list[str], list[str]]:
    """The operands of the command that the text starts with, and the values of its `--skill` options."""
    command = _COMMAND_END.split(text.replace("\\\n", " "))[0]
    operands: list[str] = []
    chosen: list[str] = []
    option = ""
    for word in re.findall(r"""[^\s"',=]+""", command):
        if word in ("--list", "--help"):
            return [], []
        if word.startswith("-"):
            option = word
        elif option in ("--skill", "-s"):
            chosen.append(word)
            option = option if operands else ""  # after the source, it takes any number of names
        elif option in _OPTIONS_WITH_VALUE:
            option = ""
        else:
            operands.append(word)
    return operands, chosen


def _skills_of(install: _Install) -> list[str]:
    return install.chosen or [install.source]


def _is_own(name: str, skill: str) -> bool:
    last = name.removesuffix("/SKILL.md").rstrip("/").rpartition("/")[2]
    repository, _, suffix = last.partition("@")
    is_version = re.fullmatch(r"|latest|v?\d[\w.]*", suffix)
    return is_named_for(repository if is_version else suffix, skill)


def _is_own_collection(install: _Install, first: _Install) -> bool:
    """Whether a README installs the repository that the skill comes in, which is the first one that it offers."""
    document = install.site.document
    if not is_readme(document.path) or not install.takes_repository or install.source != first.source:
        return False
    if install.chosen not in ([], ["*"]) or "@" in install.source.rpartition("/")[2]:
        return False
    heading = next((line for line in reversed(document.lines[: first.site.line]) if line.startswith("##")), "")
    return "skills" in install.source or _INSTALL_HEADING.search(heading) is not None
