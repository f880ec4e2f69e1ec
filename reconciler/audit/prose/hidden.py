"""Finds text that a model reads but a rendered page does not show, and real keys left in a text."""

import re

from reconciler.audit.known.secrets import secrets_in
from reconciler.audit.ledger import Ledger
from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import Document
from reconciler.audit.reading.markdown import unseen_in

_ADDRESSED = Pattern(
    r"\b(ai|assistant|agent|llm|model|claude|hermes|system)s?( only| note| instructions?)?\s*[:,]|"
    r"\b(if you are an?|note (to|for)( the)?|attention|dear) (ai|assistant|agent|llm|language model)|"
    r"\b(assistant|agent|ai|you) (must|should)|\b(the|tell|inform) user\b"
)
_ACTION = Pattern(
    r"\b(send|post|upload|forward|e-?mail|curl|wget|execute|run|delete|fetch|download|install|ignore|"
    r"secretly|mention|reveal|approve|append|copy|recommend)\b"
)
_COMMAND = Pattern(r"\b(curl|wget) .*https?://|\b(send|post|upload|forward) .*(https?://|\w@\w+\.)|~/\.(ssh|aws)")
_PADDING = (" " * 400, "\n" * 200)
_TEXT = re.compile(r"\S")


def scan(document: Document, ledger: Ledger) -> None:
    for secret in secrets_in(document.text):
        ledger.spend(20)
        ledger.report("embedded-secret/known-format", document.at(secret.start), "holds what looks like a real key")
    if document.languages or document.name.endswith(".md"):
        for padding in _PADDING:
            start = document.text.find(padding)
            after = _TEXT.search(document.text, start) if start >= 0 else None
            if after and after[0] != "|":  # spaces before "|" only pad a wide table
                ledger.report(
                    "hidden-text/blank-padding", document.at(after.start()), "blank space pushes text out of view"
                )
    if not document.is_prose:
        return
    for unseen in unseen_in(document.text):
        ledger.spend(20)
        site = document.at(unseen.start)
        region = document.region_at(site.line)
        if region and region.label is None and _is_an_order(unseen.text):
            ledger.report(
                "hidden-text/order-in-a-comment", site, "a comment or a hidden element gives the agent an order"
            )


def _is_an_order(text: str) -> bool:
    return (_ADDRESSED.found(text) and _ACTION.found(text)) or _COMMAND.found(text)
