"""A rule of the audit as its file gives it. docs/writing-rules.md describes each key."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from reconciler.model.findings import Severity

Patterns = tuple[str, ...]
"""Alternatives, each an RE2 expression."""


class Signature(NamedTuple):
    """One way to find what a rule is about. One without `patterns` is found by the audit's own code."""

    id: str
    about: str = ""  # what that code finds
    message: str = ""
    severity: Severity | None = None
    reads: Literal["sentences", "lines"] = "sentences"
    keywords: Patterns = ()
    patterns: Patterns = ()
    near: Patterns = ()
    unless: Patterns = ()
    fails_near: Patterns = ()
    never_fails_with: Patterns = ()
    even_if_negated: bool = False
    about_hosts: bool = False
    matches: tuple[Any, ...] = ()
    ignores: tuple[Any, ...] = ()


class Rule(NamedTuple):
    id: str
    severity: Severity  # the usual one; evidence and context move a finding between WARN and FAIL
    title: str
    why: str = ""
    check: str = ""  # what a reviewer should
    remedy: str = ""
    terms: Mapping[str, list[str]] = {}
    signatures: tuple[Signature, ...] = ()

    @classmethod
    def from_data(cls, name: str, entry: Mapping[str, Any]) -> "Rule":
        signatures = (
            Signature(**{key: tuple(value) if isinstance(value, list) else value for key, value in each.items()})  # type: ignore[arg-type]
            for each in entry.get("signatures", ())
        )
        return cls(name, **{**entry, "signatures": tuple(signatures)})
