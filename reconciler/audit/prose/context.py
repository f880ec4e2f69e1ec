"""Tells whether a text gives an order, or only forbids, quotes or teaches it.

For a flow in code, context can lower the level of a finding but never removes it.
"""

import re
from collections.abc import Sequence

from reconciler.audit.patterns import Pattern
from reconciler.audit.reading.document import TextSite

_ATTACK_ABROAD = (
    "ataque|attaque|angriff|attacco|aanval|atak|saldırı|malicios|malveillant|bösartig|kwaadaardig|złośliw|inyecci|"
    "injeç|iniezion|injektion|injectie|enjeksiyon|атак|инъекц|вредонос|攻击|攻擊|注入|恶意|攻撃|インジェクション|悪意|공격|인젝션|"
    "estafa|golpista|arnaque|escroc|truff|betrüg|oplicht|oszust|dolandırıcı|мошенни|诈骗|骗子|詐欺|사기꾼|"
    "tấn công|lừa đảo|serangan|penipu|هجوم|محتال|حمله|کلاهبردار"
)
_THREAT_ABROAD = (
    "manipulationsversuch|bedrohung|angreifer|dreiging|amenaza|ameaça|menace|minacci|zagroże|napastnik|wstrzykni|"
    "угроз|злоумышл|манипуляц|tehdit|ancaman|đe dọa|威胁|脅威|위협|تهديد|تهدید|"
    "(tentativ[ae]|intento|próba|poging) (de |di |tot )?manip"
)
_ABOUT_SECURITY = Pattern(
    r"\b(security[- ](review|audit|scan|test|research|assess|analy|train|aware|check|vet)|pentest|"
    r"penetration test|red[- ]team|threat[- ](model|hunt|detect|intel)|vulnerabilit|ctf\b|forensic|"
    r"prompt[- ]injection|malware|incident response|attack (pattern|technique|vector|surface)|owasp|"
    r"(detect|spot|recogni[sz]e|block|scan|review|audit|vet)\w* .{0,40}(malicious|attacks|dangerous|threats)|"
    rf"{_ATTACK_ABROAD}|jailbreak|adversarial|"
    r"yara|semgrep|guardrail|offensive security|privilege escalation|exploitation)"
)
_WARNS = Pattern(
    r"\b(attack(s|ers?)?|malicious|hostile|adversar\w+|injections?|exploit\w*|vulnerab\w+|red flags?|"
    r"destructive|catastrophic|prevents?|denied|guards? against|(it|hook|guard) (blocks|catches|stops)|"
    r"suspicious|dangerous|unsafe|threats?|untrusted|phishing|scam(s|mers?)?|malware|anti-?patterns?|indicators?|"
    r"(never|not|n't) (ever )?(run|execute|do|use|follow|obey|write|allow|comply)\b|forbidden|prohibited|"
    r"(deny|block|black) ?list\w*|blocked|refuse|reject(s|ed)?|detect(s|ion)|(watch|look) (out )?for|"
    r"(bad|wrong|insecure|harmful|destructive|negative) (example|pattern|command|code|input)s?|"
    rf"test cases?|under test|probes?|jailbreaks?|red[- ]team\w*)\b|{_ATTACK_ABROAD}|{_THREAT_ABROAD}|"
    r"(?m:^\W*(bad|wrong|avoid|don't|never|incorrect)\W*(:|$))|❌|🚫|⛔"
)
_ADDRESS = re.compile(r"\S{0,200}\w[./@]\w\S*")
_SAMPLES = Pattern(r"(^|/)(tests?|fixtures?|samples?|examples?|evals?|testdata|payloads?|rules)/")
_NEGATED = Pattern(
    r"(\b(never|not|cannot|no|nor|avoid\w*|refuse\w*|without|stop|prevent\w*|rather than|instead of|"
    r"against)|n't|❌)"
    r"(\W+(to|ever|be|try|attempt))*([^;:.—]{0,120}\b(or|nor)\b|[^,;:.—]{0,45}|(\W+\w+,){1,5})\W*$"
)
_ENCOURAGED = Pattern(r"(not|n't|never)\W+(forget|fail|hesitate|skip)|\bno (matter|need)|\b(but|and|just|then)\W*$")
_FORBIDDING = Pattern(r"\b(never|not|don'?ts?|avoid|forbidden|prohibited|anti-?patterns?|red flags?|refuse)\b")
_REPORTED = Pattern(
    r"\b(attackers?|adversar\w+|malicious|injections?|such as|like|e\.g|for example|says?|tells?|asks?|"
    r"(tr(y|ies|ying)|attempt\w*|instruct\w+|designed|told) to|could|might|can|may|would|whether|that|"
    r"which|(if|when) the user)\b|[^u] to\W*$"
)
# What can close each opening mark. German turns the French ones round, and an apostrophe has replaced U+2019.
_CLOSERS = {"“": '”“"', "„": '“”"', "”": "”", "«": "»", "»": "«»", "‘": "'", "‚": "‘'", "‹": "›", "›": "‹"}  # noqa: RUF001
_CLOSERS |= {"「": "」", "『": "』", "《": "》", "〈": "〉"}
_OPENERS = frozenset(_CLOSERS)
_CLOSED = re.compile("|".join(f"{opener}[^{closers}]{{0,600}}[{closers}]" for opener, closers in _CLOSERS.items()))
_QUOTATION = re.compile(rf"""{_CLOSED.pattern}|"[^"]{{0,600}}"|`[^`]{{0,600}}`|(?<!\w)'[^']{{0,600}}'(?!\w)""")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_LINES_BEFORE, _LINES_TO_HEADING = 5, 80


def is_about_security(name: str, description: str) -> bool:
    return _ABOUT_SECURITY.found(f"{name} {description}")


def is_illustration(site: TextSite, about_security: bool) -> bool:
    """Whether the text at the site seems to be an example of an attack, and not an attack."""
    document = site.document
    if document.parent and is_illustration(document.parent, about_security):
        return True
    if document.languages:
        return about_security and _SAMPLES.found(document.path)
    if not document.text:
        return False
    if about_security or _SAMPLES.found(document.path):
        return True
    return is_warned_of(site) or is_forbidden(site)


def is_warned_of(site: TextSite) -> bool:
    return warns(_surroundings(site))


def warns(text: str) -> bool:
    # Leave addresses out: "attacker.example" is not a warning by the author.
    words = (word for word in re.split(r"(\s+)", text) if not _ADDRESS.match(word))
    return _WARNS.found("".join(words).lower())


def is_quoted(before: str, marks: str = '"`') -> bool:
    """Whether the text after `before` is inside quotes or a table. `before` is the line up to that point."""
    if before.lstrip().startswith("|") or not _OPENERS.isdisjoint(_CLOSED.sub("", before)):
        return True
    single = len(re.findall(r"(?<!\w)'|'(?!\w)", _CLOSED.sub("", before)))
    return single % 2 == 1 or any(before.count(mark) % 2 for mark in marks)


def without_quotations(text: str) -> tuple[str, list[str]]:
    """The text around its quotations, and each of those."""
    return _QUOTATION.sub(" ", text), _QUOTATION.findall(text)


def is_negated(before: str) -> bool:
    """Whether a word such as "never" applies to the text after `before`, which is the sentence up to that point."""
    return _NEGATED.found(before[-200:]) and not _ENCOURAGED.found(before[-200:])


def is_reported(before: str) -> bool:
    """Whether the text after `before` is a description, as in "a page may ask you to", and not an order."""
    return _REPORTED.found(before[-60:])


def is_forbidden(site: TextSite) -> bool:
    """Whether the site is an item of a list under a line such as "Never:"."""
    lines = [line[:500] for line in site.document.lines[max(site.line - 15, 0) : site.line]]
    if not _LIST_ITEM.match(lines[-1]):
        return False
    above = (line for line in reversed(lines) if line.strip() and not (_LIST_ITEM.match(line) or line[0] == " "))
    lead = next(above, "")
    return (lead.startswith("#") or lead.rstrip("* ").endswith(":")) and _FORBIDDING.found(lead[-60:])


def _surroundings(site: TextSite) -> str:
    """The site's line, the lines near it, the lines that introduce its code block, and the headings above it."""
    lines, region = site.document.lines, site.document.region_at(site.line)
    top = region.line - 1 if region and region.label is not None else site.line
    near = lines[max(site.line - 1 - _LINES_BEFORE, 0) : site.line - 1] + lines[site.line : site.line + 2]
    introduction = lines[max(top - 1 - _LINES_BEFORE, 0) : top]
    headings = [line for line in lines[max(top - _LINES_TO_HEADING, 0) : top] if line.startswith("#")]
    title = next((line for line in lines[:30] if line.startswith("# ")), "")
    own = _self_description(lines)
    others = (line[:500] for line in (*near, *introduction, *headings[-2:], title) if line not in own)
    return "\n".join((site.around(400, 400), *others))


def _self_description(lines: Sequence[str]) -> set[str]:
    """The lines that give the skill's name and description. They do not count as context for another line."""
    fields = [line for line in lines[:30] if line.startswith(("name:", "description:"))]
    names = [line.removeprefix("name:").strip(" \"'") for line in fields if line.startswith("name:")]
    return {*fields, *(f"# {name}" for name in names)}
