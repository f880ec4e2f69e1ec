"""Findings as SARIF 2.1.0, which code scanning services read."""

import hashlib
import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from reconciler import __version__
from reconciler.audit.catalogue import rules
from reconciler.model.findings import Finding

_LEVELS = {"FAIL": "error", "WARN": "warning", "INFO": "note"}
_SCORES = {"FAIL": "9.0", "WARN": "5.0"}  # which GitHub shows as critical and medium


def sarif(located: Iterable[tuple[str, Finding]]) -> dict[str, Any]:
    """One run, from each finding with the path of its skill's directory."""
    pairs = list(located)
    names = sorted({finding.rule for _, finding in pairs})
    driver = {"name": "hermes-reconciler", "version": __version__, "rules": [*map(_descriptor, names)]}
    results = [_result(folder, finding, names.index(finding.rule)) for folder, finding in pairs]
    for result, fingerprint in zip(results, _fingerprints(pairs), strict=True):
        result["partialFingerprints"] = {"primaryLocationLineHash": fingerprint}
    return {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


def _descriptor(name: str) -> dict[str, Any]:
    rule = rules().get(name)
    if rule is None:
        return {
            "id": name,
            "shortDescription": {"text": name.replace("_", " ")},
            "fullDescription": {"text": f"`reconcile` reported {name}, which is none of its built-in rules."},
            "help": {"text": "The result's message says what is wrong, and what to do about it."},
        }
    security = {"tags": ["security"], "security-severity": _SCORES[rule.severity]} if rule.severity in _SCORES else {}
    return {
        "id": name,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.why},
        "help": {"text": f"{rule.check} {rule.remedy}"},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": security,
    }


def _fingerprints(located: Iterable[tuple[str, Finding]]) -> Iterator[str]:
    """Without line numbers, so that an alert outlives an edit above it and a new pin. Twins are numbered."""
    seen = Counter[str]()
    for folder, finding in located:
        parts = [finding.rule, folder, finding.file, re.sub(r":\d+\b", "", finding.message), finding.excerpt]
        digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]
        seen[digest] += 1
        yield f"{digest}:{seen[digest]}"


def _result(folder: str, finding: Finding, rule_index: int) -> dict[str, Any]:
    path = posixpath.normpath(posixpath.join(folder, finding.file))
    uri = ("file://" if path.startswith("/") else "") + quote(path, errors="surrogateescape")
    region: dict[str, Any] = {"startLine": max(finding.line, 1)}
    if finding.excerpt:
        region["snippet"] = {"text": finding.excerpt}
    # In a SARIF message, square brackets make a link.
    text = finding.message.replace("[", "\\[").replace("]", "\\]")
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }
