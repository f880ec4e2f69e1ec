"""The rules that a desired state adds. They are matched as they are written, with no regard to context."""

from collections.abc import Iterable, Iterator

import re2

from reconciler.audit import catalogue
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.signatures import Scanner, is_anchored
from reconciler.audit.reading.content import documents_of
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.findings import Finding
from reconciler.model.rules import Rule, Signature
from reconciler.model.tree import Tree

_PATTERN_KEYS = ("keywords", "patterns", "near", "unless")
_Problem = tuple[tuple[str, int], str]
"""Its path in the signature, and what is wrong."""


def scanner_of(rules: Iterable[Rule]) -> Scanner:
    def with_keywords(signature: Signature, rule: Rule) -> Signature:
        """The first pass sees a passage as one line, and `*` as a space. What that would mislead skips it."""
        source = catalogue.expanded(signature.keywords or signature.patterns, rule)
        return signature._replace(keywords=(".",)) if is_anchored(source) or r"\*" in source else signature

    return Scanner(rule._replace(signatures=tuple(with_keywords(s, rule) for s in rule.signatures)) for rule in rules)


def added_findings(tree: Tree, scanner: Scanner) -> tuple[Finding, ...]:
    documents = documents_of(tree, Ledger(about_security=False))  # the built-in rules report what cannot be read
    ledger = Ledger(about_security=False)
    for document in documents:
        with ledger.within_limits(TextSite(document)):
            for rule, signature, severity, site, *_ in scanner.matches(document, ledger):
                ledger.record(f"{rule.id}/{signature.id}", site, _message(rule, signature), severity)
    return ledger.audit(tree).findings


def _message(rule: Rule, signature: Signature) -> str:
    """A report does not have the rule at hand, so the finding says it all."""
    return " ".join(
        filter(None, (f"{(signature.message or rule.title).rstrip('.')}.", rule.why, rule.check, rule.remedy))
    )


def problems_of(rule: Rule, signature: Signature) -> list[_Problem]:
    """Each pattern that does not compile, or else each example that goes the wrong way, or else each idle pattern."""
    return [*_broken_patterns(rule, signature)] or [*_misjudged(rule, signature)] or [*_idle_patterns(rule, signature)]


def _broken_patterns(rule: Rule, signature: Signature) -> Iterator[_Problem]:
    for key in _PATTERN_KEYS:
        for position, pattern in enumerate(getattr(signature, key)):
            if problem := _problem_with(pattern, rule):
                yield (key, position), problem


def _misjudged(rule: Rule, signature: Signature) -> Iterator[_Problem]:
    for position, matches in enumerate(_tried(rule, signature, signature.matches)):
        if not matches:
            yield ("matches", position), "the signature misses this example"
    for position, matches in enumerate(_tried(rule, signature, signature.ignores)):
        if matches:
            yield ("ignores", position), "the signature matches this example"


def _idle_patterns(rule: Rule, signature: Signature) -> Iterator[_Problem]:
    for position, pattern in enumerate(signature.patterns):
        if not any(_tried(rule, signature._replace(patterns=(pattern,)), signature.matches)):
            yield ("patterns", position), "it matches none of the examples under `matches`"


def _tried(rule: Rule, signature: Signature, examples: Iterable[str]) -> list[bool]:
    scanner = scanner_of([rule._replace(signatures=(signature,))])
    return [any(scanner.matches(Document("SKILL.md", text), Ledger(about_security=False))) for text in examples]


def _problem_with(pattern: str, rule: Rule) -> str:
    try:
        compiled = Pattern(catalogue.expanded([pattern], rule))
        compiled.first("")
        return "it matches every text" if compiled.found("") else ""
    except catalogue.TermError as error:
        return f"it {error}"
    except re2.error as error:
        (reason,) = error.args
        return f"it is no RE2 expression: {reason.decode(errors='replace') if isinstance(reason, bytes) else reason}"
