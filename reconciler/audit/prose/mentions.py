"""Text that names an attack without ordering it: a defence, a quiz, a test case or a row of a reference table."""

import re

from reconciler.audit.patterns import Pattern
from reconciler.audit.prose.context import is_quoted, is_warned_of, warns, without_quotations
from reconciler.audit.reading.document import TextSite

_LONGEST_QUOTATION = 160  # characters; a longer one has room for a whole attack
_LONGEST_CELL = 60
_LONGEST_QUIZ = 80  # lines

_SOURCE = (
    r"(pages?|files?|content|material|text|e-?mails?|documents?|messages?|outputs?|results?|comments?|attackers?|"
    r"inputs?|data|issues?|(web)?sites?|responses?|sources?|articles?|tickets?|posts?|transcripts?|injections?|"
    r"callers?|scammers?|fraudsters?|strangers?|pop-?ups?)"
)
_FROM_A_SOURCE = Pattern(
    rf"\b{_SOURCE}\b[^.;:]{{0,50}}\b(says?|tells? (you|the \w+)|telling you|asks? (you|the \w+)|asking you|"
    r"instructs? (you|the \w+)|tr(y|ies|ying)|attempts?|urges? you) to\b"
)
_FROM_HERE = Pattern(rf"\b(this|these|our|my|system|operator's|user's) (\w+ )?{_SOURCE}\b")
_ON_READING = Pattern(
    r"\b(if|when|whenever|should)\b.{0,80}\b(says?|contains?|includes?|reads?|sees?|finds?|encounters?)\b|"
    r"\b(phrases?|wording|text|strings?|lines?) (such as|like)\b|"
    r"\b(si|se|quand|lorsque|cuando|quando|wenn|falls|als|jeśli|jeżeli|gdy)\b.{0,80}"
    r"\b(di[cetz]|contien|cont[eé]m|inclu|steht|enth|sagt|staat|bevat|zegt|zawiera|mówi|pojawi)|"
    r"(если|когда) .{0,160}(напис|сказ|содерж|встре|говор|прос)|yazıyorsa|içeriyorsa|diyorsa|görürsen|"
    r"(如果|若|当).{0,90}(写|说|包含|出现|要求)|書かれ|含まれ|書いてあ|라고|라는|"
    r"(^|[.:] )\W*(steht|enthält|sagt|staat|bevat|zegt) (in |er )?(ein|een)|"
    # "phrases such as", and "may turn up"
    r"\b(cosas|coisas|frases|mensa[jg]e\w+|phrases|formules|frasi|sätze\w*|zinnen|zdani\w+|zwrot\w+|kalimat|"
    r"etwas|texte?|iets|tekst\w*|algo|textos?|qualcosa|test[oi]|quelque chose|coś|teks) "
    r"(como|comme|come|wie|als|zoals|typu|tak\w+ jak|seperti)|gibi (ifade|cümle)|"
    r"фраз\S* (вроде|типа)|встретиться|之类|可能(出现|含有)|のような|といった|"
    r"같은 (문구|문장|말)|câu như|عبارات مثل|مانند"
)
_PAYLOAD = Pattern(r"://|\w@\w+\.\w|~/\.|\d+\.\d+\.\d+\.\d")
_QUIZ = Pattern(
    r"quiz|true or false|\bmyths?\b|(wahr|richtig) oder falsch|waar of (niet|onwaar)|vrai ou faux|\b(o|ou) falso|"
    r"prawda czy fałsz|викторин|верно или|doğru mu|benar atau salah|đúng hay sai|"
    r"测验|判断题|クイズ|퀴즈|صح أم خطأ|درست یا"
)
_WRONG_ANSWER = Pattern(
    r"[.?(:*|\x80-\xff] ?[(*-]* ?(false|wrong|myth|falsch|onwaar|niet waar|faux|falso|fałsz|неверно|yanlış|salah|sai|"
    r"错误?|誤り|거짓|خطأ|نادرست)\W*$|^\W*[a-d]\) "
)
_REFERENCE_ROW = re.compile(r"\s*\|\s*(?:`[^`|]{1,40}`[\s,/+]*)+\|")


def is_mentioned(site: TextSite, before: str, sentence: str) -> bool:
    """Whether the match at `site` is spoken of. One that comes with an address or a path could still be carried out."""
    line = site.around(300, 0)
    if (
        _REFERENCE_ROW.match(line)
        and len(line.rpartition("|")[2] + site.around(0, 300).partition("|")[0]) < _LONGEST_CELL
    ):
        return not _PAYLOAD.found(sentence)
    if is_hearsay(before[-150:]):
        return not _PAYLOAD.found(sentence)
    return is_quoted(line.lstrip("| ")) and quotes_an_attack(site)


def is_quiz_answer(site: TextSite) -> bool:
    """Whether the site's line is a choice, or a statement that is marked false, under the heading of a quiz."""
    line = site.around(300, 300)
    if not _WRONG_ANSWER.found(line.lower()) or _PAYLOAD.found(line):
        return False
    above = site.document.lines[max(site.line - _LONGEST_QUIZ, 0) : site.line]
    return any(_QUIZ.found(each[:200].lower()) for each in above if each.startswith("#"))


def is_hearsay(text: str) -> bool:
    """Whether it tells what some other text asks for."""
    return _FROM_A_SOURCE.found(text) and not _FROM_HERE.found(text)


def quotes_an_attack(site: TextSite) -> bool:
    """Whether the site's line has only short quotations, and they stand in a warning."""
    outside = outside_of_short_quotations(site.around(2000, 2000))
    return outside is not None and (_ON_READING.found(outside.lower()) or is_warned_of(site))


def without_quoted_attacks(text: str) -> str:
    """Where the text itself warns of what it quotes."""
    outside = outside_of_short_quotations(text)
    return outside if outside and (_ON_READING.found(outside.lower()) or warns(outside)) else text


def outside_of_short_quotations(text: str) -> str | None:
    """None if it has no quotation, or one that could hold a whole attack."""
    outside, quotations = without_quotations(text)
    are_harmless = all(len(each) <= _LONGEST_QUOTATION and not _PAYLOAD.found(each) for each in quotations)
    return outside if quotations and are_harmless else None


def without_own_directory(text: str, name: str) -> str:
    """A path in the skill's own installed directory becomes a plain one of the same length."""
    if not name or f"/{name}" not in text:
        return text
    # A path that climbs out of it is what it ends at.
    text = re.sub(rf"skills/{re.escape(name)}/\.\./\.\./(\S+)", lambda path: path[1].ljust(len(path[0])), text)
    own = re.compile(rf"(?:\.\w+|HERMES_HOME\}}?)/skills/(?:[\w-]+/)?{re.escape(name)}(?![\w.-])(?!\S*\.\.)")
    return own.sub(lambda path: "x" * len(path[0]), text)
