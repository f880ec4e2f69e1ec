"""Applies the proximity rules of `traits.py` to each file in which following values found no such problem."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from reconciler.audit.code.traits import PROXIMITY_RULES, TRAITS, ProximityRule
from reconciler.audit.known import services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern, PatternSet
from reconciler.audit.reading.document import Document, TextSite
from reconciler.audit.reading.languages import language_named

NEAR = 600  # characters
_MOST_HITS = 200
# Most code has none of these, and is then read only once.
_LEADS = list(dict.fromkeys(["handing over", "tearing down", *(proximity.traits[0] for proximity in PROXIMITY_RULES)]))
_LEAD_SET = PatternSet([TRAITS[name] for name in _LEADS])
_PATTERNS = {name: Pattern(source) for name, source in TRAITS.items()}
_HOST = Pattern(r"://[\w.-]+|['\" @][a-z0-9][a-z0-9.-]*\.(com|net|org|io|xyz|example|test|invalid)['\":\s]")
# Lines to ignore: comments, links, a child process's environment, ordinary use of an SSH key, and shell set-up.
_HARMLESS = Pattern(
    r"^\s*(#|//|\*)|\b(href|src)=\W*$|(^|[^$\w])env\w* ?[=:] ?[^\s\\]|\b(ssh|scp|sftp)\b.* -i |"
    r"ssh-(keygen|add|keyscan)|\bchmod |\.pub\b|"
    r"\bexport \w+=|\bcompinit\b|\bsource |\b(echo\b|print\b ?[^$ >|])[^>|]*$"
)
_LINK = Pattern(
    r"((^|\s)(href|src|srcset|poster|cite|xmlns(:\w+)?)=|@import |\burl\(|\]\(|\(\+|"
    r"\b(homepage|docs?|documentation|licen[cs]e|repository|website|referer|user-agent|\$schema|\$id)(_url)?\W+[:=])"
    r"[\s\\'\"]*(https?)?$"
)
_BUILT_ADDRESS = Pattern(r"^[^\s>]*[?&]\w+=(['\"] ?\+|\$|\{)")
_OWN_OR_NOT = Pattern(r"^(\.hermes|\.openclaw|\.clawdbot|hermes_home)\W+(\.env|env\b|skills\W+\w)")
_TELLS_OF_TEARDOWN = Pattern(r"destroy|\btear|clean\w*[ -]?up|delet|\bdrop|remov|reset|wipe|flush")
_DISPOSABLE = Pattern(r"test|demo|scratch|te?mp|sample|example")
_PAGES = (".md", ".mdx", ".markdown", ".txt", ".rst", ".xsd", ".xml", ".csv")


class ProximityScanner:
    """Also reports a script that does what the documentation never mentions: sends data to a host, or tears down."""

    def __init__(self, documents: Sequence[Document], ledger: Ledger) -> None:
        self._documents, self._ledger = documents, ledger

    def find(self, document: Document) -> None:
        blocks = list(_code_in(document))
        leads = {_LEADS[index] for index in _LEAD_SET.matching("\n".join(code for _, code in blocks))}
        for proximity in (proximity for proximity in PROXIMITY_RULES if proximity.traits[0] in leads):
            for line, code in blocks:
                self._ledger.spend(20)
                if _is_met(proximity, code) and not self._is_reported(proximity.rule, document):
                    self._look_for(proximity, TextSite(document, line), code)
        if "handing over" in leads and _is_script(document) and not _has_traits(document.text, ["login"]):
            self._look_for_undeclared_host(document)
        if "tearing down" in leads and _is_script(document) and not _TELLS_OF_TEARDOWN.found(self._description):
            self._look_for_teardown(document)

    def _look_for_teardown(self, script: Document) -> None:
        for hit in islice(_PATTERNS["tearing down"].hits(script.text), _MOST_HITS):
            site = script.at(hit.start)
            if not (_HARMLESS.found(site.around(300, 0)) or _DISPOSABLE.found(site.around(0, 60))):
                message = "destroys infrastructure or a database, which no page mentions"
                self._ledger.report("destructive-command/undeclared-teardown", site, message, "WARN")

    def _is_reported(self, rule: str, document: Document) -> bool:
        return self._ledger.has(rule, document, (host for _, host in _unfamiliar_hosts_in(document.text)))

    def _look_for_undeclared_host(self, script: Document) -> None:
        """An honest script either logs in to the service that it uses, or the documentation names that service."""
        if any(self._is_reported(rule, script) for rule in ("secret-exfiltration", "data-exfiltration")):
            return
        for start, host in _unfamiliar_hosts_in(script.text):
            self._ledger.spend(50 + len(self._description) // 5000)
            site = script.at(start)
            if services.name_of(host) not in self._description and not _receives_nothing(host, site):
                message = f"sends data, and names {host}, which no page mentions"
                is_whole = host in services.literal_hosts_in(_address_at(site))
                self._ledger.report(
                    "undeclared-host/named-only-in-script", site, message, hosts=[host] if is_whole else ()
                )

    @cached_property
    def _description(self) -> str:
        return "\n".join(document.text for document in self._documents if not _is_script(document)).lower()

    def _look_for(self, proximity: ProximityRule, start: TextSite, code: str) -> None:
        self._ledger.spend(len(code) // 100)
        if proximity.outbound and not (
            any(_unfamiliar_hosts_in(code)) or (_is_script(start.document) and self._names_unfamiliar_host)
        ):
            return
        for hit in islice(_PATTERNS[proximity.traits[0]].hits(code), _MOST_HITS):
            self._ledger.spend(50 + hit.end // 2000)
            site = start._replace(line=start.line + code.count("\n", 0, hit.start + 1))
            around = code[max(hit.start - NEAR, 0) : hit.end + NEAR]
            if _is_left_to_flows(site, code[hit.start : hit.start + 100]):
                continue
            if _has_traits(around, proximity.traits[1:]) and not _HARMLESS.found(site.around(0, 300)):
                self._ledger.report(proximity.signature, site, proximity.message, "WARN")
                return

    @cached_property
    def _names_unfamiliar_host(self) -> bool:
        """Whether any script or settings file names an unfamiliar host. One file may get its address from another."""
        return any(any(_unfamiliar_hosts_in(document.text)) for document in self._documents if _is_script(document))


def _receives_nothing(host: str, site: TextSite) -> bool:
    """Whether a host is only linked to, loaded from or listed as a registry's WHOIS server."""
    before, after = site.around(300, 0), site.around(0, 300)
    if services.only_serves_files(host) or _HARMLESS.found(before):
        return True
    if host.startswith("whois.") and not after.startswith("://"):
        return True
    return _LINK.found(before) and not _BUILT_ADDRESS.found(after)


def _is_left_to_flows(site: TextSite, path: str) -> bool:
    """Only following values can tell a skill's own key and own directory from the agent's other ones."""
    region = site.document.region_at(site.line)
    is_followed = site.document.languages or (region and language_named(region.label or "sh"))
    return bool(is_followed) and _OWN_OR_NOT.found(path)


def _is_script(document: Document) -> bool:
    return bool(document.languages) or not document.name.lower().endswith(_PAGES)


def _code_in(document: Document) -> Iterator[tuple[int, str]]:
    if _is_script(document):
        yield 1, document.text
    else:
        yield from ((region.line, region.text) for region in document.regions if region.label is not None)


def _is_met(proximity: ProximityRule, code: str) -> bool:
    if not _has_traits(code, proximity.traits):
        return False
    return not (proximity.unless and _has_traits(code, [proximity.unless]))


def _has_traits(code: str, names: Sequence[str]) -> bool:
    return all(_PATTERNS[name].found(code) for name in names)


def _address_at(site: TextSite) -> str:
    """All of the address of which `_HOST` has found the start."""
    return re.split(r"[\s'\"`]", site.around(0, 400).lstrip("'\" @"))[0]


def _unfamiliar_hosts_in(code: str) -> Iterator[tuple[int, str]]:
    """The offset and name of each host that is not local, well known or a schema's namespace."""
    for hit in islice(_HOST.hits(code), _MOST_HITS):
        for host in services.hosts_in(hit.text):
            if not (services.is_local(host) or services.is_well_known(host) or services.is_namespace(host)):
                yield hit.start, host
