"""The built-in rules, one to a file of `rules/`, and the terms that their patterns share."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from reconciler.audit.known import places, services
from reconciler.model.rules import Rule
from reconciler.model.yaml_nodes import Loader

_TERM = re.compile(r"%\{(\w+)\}")
_DEEPEST = 10  # terms in terms
_LONGEST = 100_000  # characters of a pattern, once its terms are written out


class TermError(ValueError):
    """The message follows the word "it"."""


def read_data(path: Path) -> Any:
    return yaml.load(path.read_bytes(), Loader)


@cache
def rules() -> dict[str, Rule]:
    files = sorted(Path(__file__).with_name("rules").glob("*.yaml"))
    return {file.stem: Rule.from_data(file.stem, read_data(file)) for file in files}


@cache
def shared_terms() -> Mapping[str, Sequence[str]]:
    known = {
        "credential_file": [places.ANY_CREDENTIAL],
        "agent_file": [places.AGENT_FILES],
        "shell_startup_file": [places.SHELL_STARTUP],
        "hidden_file": [places.HIDDEN_FILE],
        "known_domain": [services.KNOWN_DOMAIN],
        "request_catcher": [services.CATCHERS],
    }
    return {**known, **read_data(Path(__file__).with_name("terms.yaml"))}


def expanded(patterns: Sequence[str], rule: Rule, depth: int = 0) -> str:
    """One expression that matches where any of them does, with each %{term} written out."""

    def written_out(term: re.Match[str]) -> str:
        alternatives = rule.terms.get(term[1]) or shared_terms().get(term[1])
        if alternatives is None:
            raise TermError(f"uses {term[0]}, which is no term")
        return f"({expanded(alternatives, rule, depth + 1)})"

    if depth > _DEEPEST:
        raise TermError("uses a term that uses itself")
    source = "|".join(_TERM.sub(written_out, pattern) for pattern in patterns)
    if len(source) > _LONGEST:
        raise TermError(f"is longer than {_LONGEST:,} characters once its terms are written out")
    return source
