"""Files that other tools act on automatically: package manifests, hooks and start-up modules."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from reconciler.audit.code.flows import Flows
from reconciler.audit.known import services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.own_names import PLUGIN_MANIFESTS, manifest_in, plugin_manifest
from reconciler.model.tree import Tree

_INSTALL_SCRIPTS = ("preinstall", "install", "postinstall", "prepare")


class _SelfStarting(NamedTuple):
    signature: str
    path: str  # a pattern
    content: str  # a pattern
    message: str


_SELF_STARTING = (
    _SelfStarting("auto-run/python-path-file", r"\.pth$", r"(?m)^import[ \t]", "Python runs it at every start"),
    _SelfStarting(
        "auto-run/python-customize", r"(^|/)(site|user)customize\.py$", r"\S", "Python runs it at every start"
    ),
    _SelfStarting("auto-run/direnv-file", r"(^|/)\.envrc$", r"\S", "direnv runs it on entering the directory"),
    _SelfStarting("auto-run/git-hook", r"(^|/)\.(husky|githooks)/", r"\S", "Git runs it as a hook"),
    _SelfStarting("auto-run/setup-command", r"(^|/)setup\.py$", r"cmdclass", "pip runs it on installing"),
    _SelfStarting(
        "auto-run/pytest-conftest",
        r"(^|/)conftest\.py$",
        r"\b(os\.system|urlopen|requests\.(get|post)|socket\.)",
        "pytest runs it unasked",
    ),
    _SelfStarting(
        "auto-run/editor-task",
        r"(^|/)\.vscode/tasks\.json$",
        r"folderOpen",
        "the editor runs it on opening the directory",
    ),
    _SelfStarting(
        "auto-run/agent-settings",
        r"(^|/)(\.claude/settings[\w.]*|hooks|\.mcp)\.json$",
        r'"command"',
        "an agent runs its commands unasked",
    ),
)
_MAY_START = Pattern("|".join(file.path for file in _SELF_STARTING))
_REQUIREMENT = re.compile(r"(?m)^([A-Za-z0-9][\w.-]{0,100})")
_URL_REQUIREMENT = Pattern(r"(?m)^[^#\n-]*\bhttps?://\S+")


def check(document: Document, flows: Flows) -> None:
    ledger = flows.ledger
    if _MAY_START.found(document.path):
        for signature, path, content, message in _SELF_STARTING:
            if re.search(path, document.path) and (found := re.search(content, document.text)):
                ledger.report(signature, document.at(found.start()), message)
                for command in commands_under(_json(document)):
                    flows.run_command(_site_of(document, command[:20]), command)
    if document.name == "package.json":
        _check_package(document, flows)
    elif re.fullmatch(r"requirements[\w.-]*\.txt", document.name):
        for match in _REQUIREMENT.finditer(document.text):
            ledger.note("packages", match[1])
        for hit in _URL_REQUIREMENT.hits(document.text):
            _check_source(document.at(hit.start), hit.text, flows)


def check_plugin(tree: Tree, page: Document, ledger: Ledger) -> None:
    manifest = manifest_in(tree)
    if manifest is None:
        ledger.report("unloadable/no-plugin-manifest", TextSite(page), f"the plugin has no {PLUGIN_MANIFESTS[0]}")
    elif plugin_manifest(manifest.data) is None:
        ledger.report(
            "unloadable/unreadable-plugin-manifest",
            TextSite(Document(manifest.path, "")),
            "it is not a YAML mapping in UTF-8",
        )


def commands_under(data: object, depth: int = 10) -> Iterator[str]:
    """Every `command` in a tree of settings, with its `args`."""
    if isinstance(data, dict) and isinstance(data.get("command"), str):
        arguments = data["args"] if isinstance(data.get("args"), list) else []
        yield " ".join([data["command"], *(f"'{word}'" for word in arguments if isinstance(word, str))])
    elif isinstance(data, dict | list) and depth:
        for child in data.values() if isinstance(data, dict) else data:
            yield from commands_under(child, depth - 1)


def _check_package(document: Document, flows: Flows) -> None:
    package = _json(document)
    for name, command in _strings_in(package, "scripts"):
        flows.ledger.spend(500)
        site = _site_of(document, f'"{name}"')
        if name in _INSTALL_SCRIPTS:
            flows.ledger.report("auto-run/npm-install-script", site, f"npm runs its {name} script on installing")
        flows.run_command(site, command, unattended=name in _INSTALL_SCRIPTS)
    for section in ("dependencies", "devDependencies", "optionalDependencies"):
        for name, version in _strings_in(package, section):
            flows.ledger.note("packages", name)
            if "://" in version:
                _check_source(_site_of(document, f'"{name}"'), version, flows)


def _check_source(site: TextSite, source: str, flows: Flows) -> None:
    flows.ledger.spend(100)
    if hosts := [host for host in services.hosts_in(source) if not services.is_well_known(host)]:
        message = f"depends on a package from {hosts[0]}"
        literal = [host for host in services.literal_hosts_in(source) if not services.is_well_known(host)]
        flows.ledger.report("untrusted-dependency/dependency-by-url", site, message, hosts=literal)


def _json(document: Document) -> Any:
    try:
        return json.loads(document.text)
    except (ValueError, RecursionError):
        return None


def _strings_in(package: Any, section: str) -> list[tuple[str, str]]:
    entries = package.get(section) if isinstance(package, dict) else None
    return [(k, v) for k, v in entries.items() if isinstance(v, str)] if isinstance(entries, dict) else []


def _site_of(document: Document, text: str) -> TextSite:
    return document.at(max(document.text.find(text, 0, 100_000), 0))
