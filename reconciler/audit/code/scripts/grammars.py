"""Parses a program with tree-sitter, within the audit's budget. A grammar is loaded when a text first needs it."""

import re
from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser

from reconciler.audit.code.dialects import GO, PERL, PHP, RUBY, TSX, TYPESCRIPT
from reconciler.audit.ledger import Ledger, LimitError

_GRAMMARS = {
    TYPESCRIPT: ("tree_sitter_typescript", "language_typescript"),
    TSX: ("tree_sitter_typescript", "language_tsx"),
    RUBY: ("tree_sitter_ruby", "language"),
    PERL: ("tree_sitter_perl", "language"),
    PHP: ("tree_sitter_php", "language_php_only"),
    GO: ("tree_sitter_go", "language"),
}
_UNCLOSED = re.compile(rb"[(\[{]{100}")  # the parser gives up on these, and returns them side by side
_CHUNK = 256  # bytes
_STEPS_PER_REPORT = 50  # the parser reports after each hundred of its own operations


@cache
def _grammar(dialect: str) -> Language:
    package, function = _GRAMMARS[dialect]
    return Language(getattr(import_module(package), function)())


def parse(source: bytes, dialect: str, ledger: Ledger) -> Node:
    """Recovering from errors can take quadratic time, so each operation and each new reading of a chunk is counted."""
    steps = 0

    def read(offset: int, _: object) -> bytes:
        nonlocal steps
        steps += 1
        return source[offset : offset + _CHUNK] if steps <= ledger.steps else b""

    def should_stop(*_: object) -> bool:
        nonlocal steps
        steps += _STEPS_PER_REPORT
        return steps > ledger.steps

    try:
        root = Parser(_grammar(dialect)).parse(read, progress_callback=should_stop).root_node
    finally:
        ledger.spend(steps)
    if root.has_error and _UNCLOSED.search(source):
        raise LimitError("is nested too deeply")
    return root
