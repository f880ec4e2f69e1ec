"""Finds the meetings of traits in a skill's code, where following its values has found nothing."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from reconciler.audit.code.traits import MEETINGS, TRAITS, Meeting
from reconciler.audit.known import services
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern, PatternSet
from reconciler.audit.reading.document import Document, Site

NEAR = 600  # characters
_MOST_HITS = 200
_NAMES = list(TRAITS)
_ALL_TRAITS = PatternSet(list(TRAITS.values()))
_PATTERNS = {name: Pattern(source) for name, source in TRAITS.items()}
_HOST = Pattern(r"://[\w.-]+|['\" @][a-z0-9][a-z0-9.-]*\.(com|net|org|io|xyz|example|test|invalid)['\":\s]")
# What is handed to a child process, a login program or a shell's settings is no source and no planted code.
_HARMLESS = Pattern(
    r"^\s*(#|//|\*)|\b(href|src)=\W*$|(^|[^$\w])env\w* ?[=:] ?[^\s\\]|\b(ssh|scp|sftp)\b.* -i |"
    r"ssh-(keygen|add|keyscan)|\bchmod |\.pub\b|"
    r"\bexport \w+=|\bsource |\b(echo|print)\b[^>|]*$"
)
_PAGES = (".md", ".mdx", ".markdown", ".txt", ".rst", ".xsd", ".xml", ".csv")


class Meetings:
    def __init__(self, documents: Sequence[Document], ledger: Ledger) -> None:
        self._documents, self._ledger = documents, ledger

    def find(self, document: Document) -> None:
        for line, code in _code_in(document):
            self._ledger.spend(20)
            present = _traits_of(code)
            for meeting in MEETINGS if present else ():
                is_met = present.issuperset(meeting.traits) and meeting.unless not in present
                if is_met and not self._ledger.has(meeting.rule, document):
                    self._look_for(meeting, Site(document, line), code)
            if "handing over" in present and "login" not in present and _is_script(document):
                self._look_for_undeclared_host(document)

    def _look_for_undeclared_host(self, script: Document) -> None:
        """A client of a service logs in to it, or at least the skill says which service it uses."""
        if any(self._ledger.has(rule, script) for rule in ("secret-exfiltration", "data-exfiltration")):
            return
        for start, host in _strangers_in(script.text):
            self._ledger.spend(50 + len(self._description) // 5000)
            site = script.at(start)
            if services.name_of(host) not in self._description and not _HARMLESS.found(site.around(300, 0)):
                self._ledger.report("undeclared-host", site, f"sends data, and names {host}, which no page mentions")
                return

    @cached_property
    def _description(self) -> str:
        return "\n".join(document.text for document in self._documents if not _is_script(document)).lower()

    def _look_for(self, meeting: Meeting, start: Site, code: str) -> None:
        self._ledger.spend(len(code) // 100)
        if meeting.outbound and not (any(_strangers_in(code)) or (_is_script(start.document) and self._has_stranger)):
            return
        for hit in islice(_PATTERNS[meeting.traits[0]].hits(code), _MOST_HITS):
            self._ledger.spend(50 + hit.end // 2000)
            site = start._replace(line=start.line + code.count("\n", 0, hit.start + 1))
            around = code[max(hit.start - NEAR, 0) : hit.end + NEAR]
            if _traits_of(around).issuperset(meeting.traits[1:]) and not _HARMLESS.found(site.around(0, 300)):
                self._ledger.report(meeting.rule, site, meeting.message, "WARN")
                return

    @cached_property
    def _has_stranger(self) -> bool:
        """A script may take its address from another script or from a file of settings."""
        return any(any(_strangers_in(document.text)) for document in self._documents if _is_script(document))


def _is_script(document: Document) -> bool:
    return bool(document.languages) or not document.name.lower().endswith(_PAGES)


def _code_in(document: Document) -> Iterator[tuple[int, str]]:
    if _is_script(document):
        yield 1, document.text
    else:
        yield from ((region.line, region.text) for region in document.regions if region.label is not None)


def _traits_of(code: str) -> set[str]:
    return {_NAMES[index] for index in _ALL_TRAITS.matching(code)}


def _strangers_in(code: str) -> Iterator[tuple[int, str]]:
    """Each host that is neither local nor a well-known service's, with where it stands."""
    for hit in islice(_HOST.hits(code), _MOST_HITS):
        for host in services.hosts_in(hit.text):
            if not (services.is_local(host) or services.is_well_known(host) or services.is_namespace(host)):
                yield hit.start, host
