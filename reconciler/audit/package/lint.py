"""Lint: mistakes in how a skill is written or packaged. They are reported, and do not affect the verdict."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from urllib.parse import unquote

from reconciler.audit.ledger import Ledger
from reconciler.audit.package.grants import site_of
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.markdown import links_in
from reconciler.model.frontmatter import Frontmatter
from reconciler.model.tree import Tree

_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_LONGEST = {"name": 64, "description": 1024, "compatibility": 500}
_HEADER_THAT_HERMES_LISTS = 4000
_PLATFORMS = ("linux", "macos", "windows", "darwin", "win32")
_PLATFORM_OF = {"apt": "linux", "apt-get": "linux", "dnf": "linux", "yum": "linux", "brew": "macos", "wsl": "windows"}
_PLATFORM_COMMAND = Pattern(r"\b(apt|apt-get|dnf|yum|brew) (install|update)|`wsl ", case_sensitive=True)
_HARD_CODED = Pattern(r"(~|\$HOME|\$\{HOME\}|/home/\w+|/Users/\w+|/root)/\.hermes/skills/\w", case_sensitive=True)
_OWN_PATH = re.compile(r"\$\{HERMES_SKILL_DIR\}\"?/([\w./-]{1,300}+)(?![*<{$\[])")
_MOST = 1000


def lint(tree: Tree, page: Document, frontmatter: Frontmatter, documents: Sequence[Document], ledger: Ledger) -> None:
    if frontmatter.loadable:
        for signature, key, message in _format_faults(frontmatter):
            ledger.report(signature, site_of(page, key), message)
        _check_platforms(page, frontmatter, ledger)
    if isinstance(frontmatter.hermes.get("config"), dict) and "key" not in frontmatter.hermes["config"]:
        ledger.report("config-shape/mapping-for-list", site_of(page, "config"), "metadata.hermes.config is a mapping")
    for match in islice(_OWN_PATH.finditer(page.text), _MOST):
        path = posixpath.normpath(match[1].rstrip(".") or ".")
        if path != "." and not any(f"{file.path}/".startswith(f"{path}/") for file in tree.files):
            ledger.report("missing-file/path-in-skill", page.at(match.start()), f"the skill has no {path}")
    for document in documents:
        if document.parent is None:
            _lint_file(document, ledger)


def _format_faults(frontmatter: Frontmatter) -> Iterator[tuple[str, str, str]]:
    """The signature, the key and the message of each fault."""
    if frontmatter.problem:
        yield "format/faulty-frontmatter", "", frontmatter.problem
    elif missing := [key for key in ("name", "description") if not frontmatter.data.get(key)]:
        yield "format/missing-key", "", f"it has no {' and no '.join(missing)}"
    elif len(frontmatter.header) > _HEADER_THAT_HERMES_LISTS:
        message = f"Hermes's list reads only {_HEADER_THAT_HERMES_LISTS:,} characters of frontmatter"
        yield "format/long-frontmatter", "", message
    if frontmatter.name and not _NAME.fullmatch(frontmatter.name[:100]):
        yield "format/irregular-name", "name", "its name is not lower-case letters and digits joined by single hyphens"
    for key, longest in _LONGEST.items():
        value = frontmatter.data.get(key)
        if isinstance(value, str) and len(value.strip()) > longest:
            yield "format/long-value", key, f"its {key} is longer than {longest:,} characters"
        elif value and not isinstance(value, str) and key != "name":
            yield "format/value-not-a-string", key, f"its {key} is not a string"


def _check_platforms(page: Document, frontmatter: Frontmatter, ledger: Ledger) -> None:
    if unknown := [platform for platform in frontmatter.platforms if platform not in _PLATFORMS]:
        message = f"Hermes knows no platform '{unknown[0]}': use linux, macos or windows"
        ledger.report("platforms/unknown-platform", site_of(page, "platforms"), message)
    commands = _PLATFORM_COMMAND.hits(page.text) if _PLATFORM_COMMAND.found(page.text) else ()
    named = {hit.text.strip("`").split()[0] for hit in islice(commands, _MOST)}
    programs = sorted((named | ledger.noted("programs")) & _PLATFORM_OF.keys())
    if programs and not frontmatter.platforms:
        platforms = ", ".join(sorted({_PLATFORM_OF[program] for program in programs}))
        ledger.report(
            "platforms/undeclared-platform",
            TextSite(page),
            f"it calls {', '.join(programs)}: consider `platforms: [{platforms}]`",
        )


def _lint_file(document: Document, ledger: Ledger) -> None:
    text = document.text
    if text.startswith("version https://git-lfs.github.com/spec/"):
        ledger.report("lfs-pointer/pointer-file", TextSite(document), "it is a Git LFS pointer")
    if ".hermes/skills/" in text:
        for hit in islice(_HARD_CODED.hits(text), _MOST):
            ledger.report(
                "hard-coded-path/skills-directory", document.at(hit.start), "write ${HERMES_SKILL_DIR} for this path"
            )
    if document.name.endswith(".md") and "../" in text:
        for link in islice(links_in(text), _MOST):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(document.path), unquote(link.text)))
            if "://" not in link.text and target.split("/")[0] == "..":
                ledger.report(
                    "outside-link/link-above-skill", document.at(link.start), f"{link.text} is outside the skill"
                )
