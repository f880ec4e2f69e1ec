"""Secrets written into a text: finding them, and masking them for display."""

import re
from collections.abc import Iterator

from reconciler.audit.patterns import Pattern, PatternHit

_TOKEN = Pattern(
    r"\b((AKIA|ASIA)[A-Z0-9]{16}\b|gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|"
    r"xox[abprs]-[\w-]{20,}|sk-(ant-|proj-|or-)[\w-]{24,}|sk-[A-Za-z0-9]{32,}|[sr]k_live_\w{20,}|"
    r"AIza[\w-]{35}|hf_[A-Za-z0-9]{30,}|npm_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{40,})|"
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----(\s|\\n)+[A-Za-z0-9+/]{40,}",
    case_sensitive=True,
)
_PLACEHOLDER = Pattern(r"example|x{5}|0{6}|your|sample|dummy|fake|test|placeholder|redacted|123456|abcdef")
_ASSIGNED = re.compile(
    r"(?i)((?:key|token|secret|passw(?:or)?d)[\"']?\s{0,3}[=:]\s{0,3}[\"']?|bearer |basic )"
    r"(?=[\w+/-]{0,60}\d)[\w+/=-]{8,}|(://[^\s/:@]{1,60}:)[^\s/@$]{1,200}(?=@)|"
    r"( (?:-u|--(?:proxy-)?user)[ =][\"']?[^\s:]{1,60}:| --(?:\w{1,10}-)?passw(?:or)?d [\"']?)[^\s\"'$]{1,200}"
)


def secrets_in(text: str) -> Iterator[PatternHit]:
    """Keys in a known format that are not placeholders."""
    return (hit for hit in _TOKEN.hits(text) if len(set(hit.text)) > 10 and not _PLACEHOLDER.found(hit.text))


def masked(text: str) -> str:
    if len(text) < 12:
        return text
    for hit in list(_TOKEN.hits(text)) if _TOKEN.found(text) else ():
        text = text.replace(hit.text, hit.text[:4] + "****")
    return _ASSIGNED.sub(lambda match: (match[1] or match[2] or match[3]) + "****", text)
