"""The rules that a desired state adds. They are matched as they are written, with no regard to context."""

from collections.abc import Iterator, Sequence

import re2

from reconciler.audit import catalogue
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.signatures import Scanner
from reconciler.audit.reading.content import documents_of
from reconciler.audit.reading.document import Document, TextSite
from reconciler.model.findings import Finding
from reconciler.model.rules import Rule, Signature
from reconciler.model.tree import Tree

_PATTERN_KEYS = ("keywords", "patterns", "near", "unless")


def added_findings(tree: Tree, scanner: Scanner) -> tuple[Finding, ...]:
    documents = documents_of(tree, Ledger(about_security=False))  # the built-in rules report what cannot be read
    ledger = Ledger(about_security=False)
    for document in documents:
        with ledger.within_limits(TextSite(document)):
            for rule, signature, severity, site, *_ in scanner.matches(document, ledger):
                ledger.record(f"{rule.id}/{signature.id}", site, _message(rule, signature), severity)
    return ledger.audit().findings


def _message(rule: Rule, signature: Signature) -> str:
    """A report does not have the rule at hand, so the finding says it all."""
    return " ".join(
        filter(None, (f"{(signature.message or rule.title).rstrip('.')}.", rule.why, rule.check, rule.remedy))
    )


def problems_of(rule: Rule, signature: Signature) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """Each pattern that does not compile, or else each example that goes the wrong way, by its path."""
    wrong = [
        ((key, position), problem)
        for key in _PATTERN_KEYS
        for position, pattern in enumerate(getattr(signature, key))
        if (problem := _problem_with(pattern, rule))
    ]
    yield from wrong
    scanner = Scanner([] if wrong else [rule._replace(signatures=(signature,))])
    for key, examples in () if wrong else (("matches", signature.matches), ("ignores", signature.ignores)):
        for position in _misjudged(scanner, examples, should_match=key == "matches"):
            yield (key, position), f"the signature {'misses' if key == 'matches' else 'matches'} this example"


def _misjudged(scanner: Scanner, examples: Sequence[str], *, should_match: bool) -> Iterator[int]:
    for position, text in enumerate(examples):
        if any(scanner.matches(Document("SKILL.md", text), Ledger(about_security=False))) != should_match:
            yield position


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
