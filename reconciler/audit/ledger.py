"""What one audit has found so far, and how much work it may still do."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from reconciler.audit import catalogue
from reconciler.audit.known.secrets import masked
from reconciler.audit.prose.context import is_illustration
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.findings import ABOUT_UNREAD, Audit, Capabilities, Finding, Severity, Unread
from reconciler.model.limits import MIB
from reconciler.model.text import printable
from reconciler.model.tree import Tree

# each stage's budget of tokens, nodes and matches; unlike a time limit, it is the same on every machine
STEPS = 1_000_000
UNPACKED_BYTES = 32 * MIB
FINDINGS_PER_RULE_AND_FILE = 10
CAPABILITIES_PER_KIND = 500
EXCERPT_CHARACTERS = 160
_MOST_KINDS = 500
_WHOLE_LINE = 100_000  # characters
_MOST_UNREAD = 500


class LimitError(Exception):
    """A text cannot be read in full. The message follows the word "it", as in "is nested too deeply"."""


class _Kind(NamedTuple):
    """Findings that count together towards the limit for a file."""

    rule: str
    file: str
    severity: Severity
    hosts: tuple[str, ...]
    softened: bool


class Ledger:
    def __init__(self, about_security: bool) -> None:
        self.about_security = about_security
        self.steps = STEPS
        self.unpacked_bytes = UNPACKED_BYTES
        self._findings: dict[_Kind, dict[int, Finding]] = defaultdict(dict)
        self._capabilities: dict[str, set[str]] = defaultdict(set)
        self._cut_short: set[_Kind] = set()
        self._unread: set[Unread] = set()

    def start_stage(self) -> None:
        """Reset the budget, so that a padded file that exhausts one stage does not disable the next."""
        self.steps = STEPS

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise LimitError("takes more work to read than the audit allows")

    @contextmanager
    def within_limits(self, site: TextSite) -> Iterator[None]:
        """Turn any failure inside the block into an `audit-limit` WARN."""
        try:
            yield
        except LimitError as error:
            self._give_up(site, f"it {error}")
        except RecursionError:
            self._give_up(site, "it is nested too deeply")
        except Exception as error:  # one odd file must not stop a whole run, and must not pass either
            self._give_up(site, f"{type(error).__name__} in the audit")

    def report(
        self,
        signature: str,
        site: TextSite,
        message: str,
        severity: Severity | None = None,
        hosts: Iterable[str] = (),
        *,
        is_doubtful: bool = False,
    ) -> None:
        """`signature` is RULE/SIGNATURE. `hosts` are given when a policy that knows them all may accept a WARN."""
        rule = signature.partition("/")[0]
        severity = severity or catalogue.rules()[rule].severity
        if severity == "FAIL" and rule not in ("unloadable", "written-secret"):
            self.spend(100)
            if is_doubtful or is_illustration(site, self.about_security):
                message += "" if is_doubtful else ", seemingly as an illustration"
                self.record(signature, site, message, "WARN", softened=True)
                return
        self.record(signature, site, message, severity, tuple(sorted(set(hosts))))

    def note_unread(self, site: TextSite, reason: str) -> None:
        outer, where = _outermost(site)
        if len(self._unread) < _MOST_UNREAD:
            self._unread.add(Unread(outer.document.path, _shown(reason + where, 400)))

    def has(self, rule: str, document: Document, hosts: Iterable[str]) -> bool:
        """Whether the rule holds the document, unless a policy knows all of these hosts."""
        kinds = [kind for kind in self._findings if kind[:2] == (rule, document.path) and kind.severity != "INFO"]
        if any(not kind.hosts for kind in kinds):
            return True
        return bool(kinds) and {host for kind in kinds for host in kind.hosts}.issuperset(hosts)

    def note(self, capability: str, value: str) -> None:
        values = self._capabilities[capability]
        if value not in values and len(values) < CAPABILITIES_PER_KIND:
            values.add(value)

    def noted(self, capability: str) -> frozenset[str]:
        return frozenset(self._capabilities[capability])

    def audit(self, tree: Tree) -> Audit:
        by_place: dict[tuple[str, int, str], list[Finding]] = defaultdict(list)
        for finding in (finding for kind in self._findings for finding in self._of_kind(kind, tree)):
            by_place[finding.file, finding.line, finding.rule].append(finding)
        findings = [_as_one(by_place[place]) for place in sorted(by_place)]
        capabilities = {
            kind: tuple(sorted({_shown(value, 200) for value in values})) for kind, values in self._capabilities.items()
        }
        return Audit(
            tuple(sorted((f for f in findings if f.severity != "INFO"), key=lambda f: f.severity != "FAIL")),
            tuple(finding for finding in findings if finding.severity == "INFO"),
            Capabilities(**capabilities),
            tuple(sorted(self._unread)),
        )

    def _of_kind(self, kind: _Kind, tree: Tree) -> list[Finding]:
        """One that stands for more than its line changes whenever its file does."""
        findings, file = list(self._findings[kind].values()), tree.get(kind.file)
        if kind in self._cut_short:
            findings[-1] = findings[-1]._replace(message=f"{findings[-1].message}; more like it are left out")
        if file and (kind in self._cut_short or kind.rule in ABOUT_UNREAD):
            findings[-1] = findings[-1]._replace(fingerprint=_fingerprint(file.data))
        return findings

    def _give_up(self, site: TextSite, why: str) -> None:
        self.record("audit-limit/not-read-in-full", site, f"not read in full: {why}", "WARN")
        self.note_unread(site, why)

    def record(
        self,
        signature: str,
        site: TextSite,
        message: str,
        severity: Severity,
        hosts: tuple[str, ...] = (),
        *,
        softened: bool = False,
    ) -> None:
        """Whatever its context."""
        (rule, _, name), (outer, where) = signature.partition("/"), _outermost(site)
        # Each set of hosts has room of its own, so that known ones cannot crowd out another.
        kind = _Kind(rule, outer.document.path, severity, hosts if len(self._findings) < _MOST_KINDS else (), softened)
        by_line = self._findings[kind]
        if outer.line in by_line:
            return
        if len(by_line) == FINDINGS_PER_RULE_AND_FILE:
            self._cut_short.add(kind)
            return
        finding = Finding(rule, severity, kind.file, outer.line, _shown(message + where, 400), _excerpt(site), name)
        line = site.around(_WHOLE_LINE, _WHOLE_LINE).strip()
        # A hash of a line with a short password in it would give that away.
        fingerprint = _fingerprint(masked(line).encode(errors="replace"))
        by_line[outer.line] = finding._replace(hosts=kind.hosts, softened=softened, fingerprint=fingerprint)


def _outermost(site: TextSite) -> tuple[TextSite, str]:
    """The site in the skill's own file, and the end of a message that says where in that file."""
    origins = []
    while site.document.parent:
        origins.append(site.document.origin)
        site = site.document.parent
    return site, f" (in {', in '.join(origins)})" if origins else ""


def _as_one(findings: Sequence[Finding]) -> Finding:
    """Of one rule at one line: the gravest, and about hosts only if all of them are."""
    gravest = max(findings, key=lambda finding: ("INFO", "WARN", "FAIL").index(finding.severity))
    hosts = {host for finding in findings for host in finding.hosts} if all(f.hosts for f in findings) else ()
    return gravest._replace(
        hosts=tuple(sorted(hosts)), softened=gravest.severity == "WARN" and any(f.softened for f in findings)
    )


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _excerpt(site: TextSite) -> str:
    # Masked before it is cut, since half of a secret would no longer be recognised.
    before, line = masked(site.around(2000, 0)), masked(site.around(2000, 2000))
    start = max(len(before) - 40, 0) if len(line) > EXCERPT_CHARACTERS else 0
    return _shown(line[start:].strip(), EXCERPT_CHARACTERS)


def _shown(text: str, most: int) -> str:
    text = masked(text[:4000])
    return printable(text if len(text) <= most else text[: most - 3] + "...")
