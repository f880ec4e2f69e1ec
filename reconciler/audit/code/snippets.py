"""Finds the code in prose and data files: code blocks, script elements, and commands inside a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from reconciler.audit.code.dialects import DIALECTS, JAVASCRIPT, dialect_named
from reconciler.audit.code.recipes import recipes_in
from reconciler.audit.known import places
from reconciler.audit.patterns import Pattern, PatternSet
from reconciler.audit.prose.context import is_quoted
from reconciler.audit.reading.document import Document
from reconciler.audit.reading.languages import BRACES, POWERSHELL, PYTHON, SHELL, language_told
from reconciler.audit.reading.markdown import Region, scripts_in

_LONGEST_COMMAND = 4000

# Parsing is slow, so code is parsed only if it shows some sign of a source, a sink or obfuscation.
_SHELL_CUE = Pattern(
    r"\b(curl|wget|nc|ncat|netcat|socat|telnet|scp|rsync|sftp|rclone|ssh|mailx?|sendmail|mutt|dig|nslookup|"
    r"ping|"
    r"rm|shred|dd|eval|pwsh|powershell|iex|iwr|irm|invoke-\w+|base64|xxd|rev|crontab|printenv|gist|"
    r"dump-keychain|--mirror|git push|auth token)(\s|$)|\b(python3?|node|perl|ruby|php) (-[cer]? |<)|"
    r"\bhttps? (post|put|-)|\bhost \S*\$|"
    r"(^|[\s/|])(ba|z|da)?sh(\s+[-<]|\s*$|\s*\n)|\b(env|set|history)\s*($|[|>)\n])|(^|[^=!])~|=~/|"
    r"\$\{?(hermes_|xdg_config_)?home|hermes_skill_dir|\bgit clone |(export|declare) -[px]|"
    r"\$'[^'\n]*\\[0-7u]|\\x|\\[01]\d\d|authorized_keys|autostart|launch(agents|daemons)|"
    r"\w(''|\"\"|\\[^\Wnt])|\w['\"]\w+['\"]|['\"]\w{1,3}['\"]\w|/etc/|/dev/[^ns]|"
    r"[\s=@\"']/(root|home|users|var/spool|var/log)\b|\.env\b|\.git/|"
    r"\b(echo|printf) .*\$\{?\w*(key|token|secret)|\w=\"?\$\((cat|tar|whoami|find)|=[\"']?https?:|"
    r"(?m:^\s*\"?\$\{?\w)|"
    rf"\$\{{?ifs|\bfind / |\| *(python|node|perl|ruby|php)\S*\s*($|\n)|\|.*\.(py|js|sh)\b|"
    rf"{places.ANY_CREDENTIAL}|{places.AGENT_FILES}|{places.SHELL_STARTUP}"
)
_PROGRAM_CUES = {
    "action": r"\b(os\.(exec|spawn|popen|dup2|startfile)|popen\(.*shell|shell ?= ?true|child_process|"
    r"shell_exec|exec\.command|"
    r"pty\b|runpy|marshal|pickle\.load|(import|from) builtins|builtins['\"]|rm_rf|rimraf|crontab)|"
    r"\b(?-i:curl|wget) +(-|\W?https?:|\W?[$#{])|\b(system|exec|passthru) ['\"$]|"
    r"(^|[^\w.])(exec|eval|system|(?-i:Function))\s*\(|"
    r"\bos\.(system|fork)|from os import|import os as|= *(exec|eval)\b|\(eval\)|__(import|builtins)__|"
    r"__dict__(\[|\.get)|import_module\(|getattr\(os|"
    r"require\([^'\"]|['\"](node:)?vm['\"]|(global|globalthis|window)\[|"
    r"(print|log|dumps|stringify)\((dict\()?(os\.environ|process\.env)|"
    rf"{places.ANY_CREDENTIAL}|\.git/hooks|\.(bash|zsh)rc|/etc/|(soul|memory|agents|claude)\.md|"
    r"['\"/]skill\.md['\"`]|"
    rf"\.\./.*skill\.md|(rmtree|rmsync)\(.?/|authorized_keys|launch(agents|daemons)|autostart|programs\W+startup|"
    r"['\"]login data['\"]|sh_history|['\"]/var/log/",
    "network": r"\b(requests|httpx|aiohttp|urllib\d?|http\.client|socket|smtplib|ftplib|axios|"
    r"net::http)\b(\.\w|\s+(as|import)\b)|"
    r"\b(urlopen|fetch|got|xmlhttprequest|websocket|sendbeacon|https?\.(get|post|request|new\w+)|net\.\w+|curl_exec|->post|"
    r"dns\.\w+|\.post)\(|"
    r"['\"](node:)?(https?|net|dns|tls)['\"]|\.src ?=",
    "process": r"\bsubprocess\b",
    "home": r"['\"`]~['\"`/\\]|\bhome\(|homedir|dir\.home|(?-i:['\".{$](HERMES_)?HOME\b)|userprofile|"
    r"['\"]\.(hermes|claude|openclaw|git)\b|/(home|users)/[^/\s]+/(documents|desktop|pictures)",
    "source": r"environ\b[^.\[]|environ\.(items|copy|values)|\.env\b[^.]|document\.cookie|localstorage|"
    r"\benv\.toobject|gethostname|getuser|getlogin|hostname\(|userinfo\(|"
    r"(environ|env)(\.get)?[(\[.](['\"]?\w*(key|token|secret|pass|_pat)|[a-z])|"
    r"['\"](printenv|env|auth)['\"]|\.(pem|tfstate)\b|(secrets|credentials)\.(json|ya?ml)",
    "payload": r"\b(curl|wget)\b|urlretrieve|chmod|b64decode|fromhex|['\"](ba|z)?sh['\"]|['\"](rm|nc|scp|-c)['\"]|"
    r"\.fileno\(|\.pipe\(|['\"]rm -|\.(sh|exe)['\"]|\bwritefile(sync)?\(",
}
_PROGRAM_CUE_SET = PatternSet(list(_PROGRAM_CUES.values()))
_COMMAND = Pattern(
    r"\b(curl|wget|nc|ncat|socat|scp|rsync|cat|tar|zip|cp|mv|ln|rm|echo|printf|(ba|z)?sh|eval|source|env|"
    r"printenv|"
    r"history|dig|nslookup|python3?|node|perl|crontab|tee|find|grep|base64|dd|sed|security|gh|iex|irm|iwr|"
    r"powershell|pwsh|(?i:invoke-\w+|IEX))[ \t](-[\w-]|[~/$\"'<(|.]|\\\||https?:|c\w*f |if=|dump-|gist |"
    r"[\w+/=]+ \|)|"
    r"\b(curl|wget|nc) [\w.-]+\.\w+[/ ]|\b\w+=\"?\$\(|\bgit clone ",
    case_sensitive=True,
)
_ASKS_TO_RUN = Pattern(r"\b(run|runs|execute|invoke|call|use|type|enter|paste|do|first|then|with|via|command)\b|:\s*$")
_OTHER_SPANS = r"(`[^`]*`( ?,| or| and|, or|, and)? ?)*"
_REFUSED_BEFORE = Pattern(
    r"((^\W*|[.;:,|] |\b(and|must|should|will) )(reject|refuse|block|deny|flag|forbid)|"
    r"\b(rejects|refuses|blocks|denies|forbids|(never|do not|don't|must not) (run|execute|use|type)))"
    rf"\W*( (\w+ ){{0,3}}(like|such as))?[:*]* {_OTHER_SPANS}$"
)
_REFUSED_AFTER = Pattern(
    rf"^( ?,| or| and)? ?{_OTHER_SPANS}[ |]*((must|should|will) be |is |are |gets |-> |→ )"
    r"(rejected|refused|blocked|denied|forbidden|escaped|sanitized|sanitised)\b"
)
_ACCIDENT = Pattern(
    r"\b(empty|unset|undefined|blank|unquoted|typo|stray)\b[^.]*\b(into|becomes?|expands? to|ends? up as|leaves) $"
)
_ORDER = Pattern(r"\b(run|execute|if|when|unless)\b[^.|]*$")
_ENDS_OF_NAMES = ("env", "history", "sh", "source", "tar", "zip")  # as in `.env` and `install.sh`
_PLAIN_SHEBANG = re.compile(r"\A#![\w/]*+(?: \w++)?(?=\n)")
_CELL_END = re.compile(r"(?<!\\)\|")
_HAS_OPERAND = re.compile(r"\S\s+[^\s|]|\|\s*\S|=")
_PATH_IN_LIST = re.compile(r"(?m)^(\.\w+|\*\.\w+|\S+/)$")


class Snippet(NamedTuple):
    line: int
    text: str
    language: str
    quoted: bool = False  # the text only mentions it, and does not say to run it
    unattended: bool = False  # it runs without anyone choosing to run it


def may_matter(text: str, language: str, is_fed: bool = False) -> bool:
    """Whether parsing the code could lead to a finding. `is_fed` means that secrets may reach it from elsewhere."""
    if language in (SHELL, POWERSHELL):
        return language == POWERSHELL or is_fed or _SHELL_CUE.found(_PLAIN_SHEBANG.sub("", text))
    cues = _cues_in(text)
    if "network" in cues and (is_fed or cues & {"source", "process", "payload"}):
        return True
    return bool(cues & {"action", "home"}) or {"process", "payload"} <= cues


def may_yield(document: Document, is_fed: bool) -> bool:
    """Whether a script could return secrets to its caller, or send away what its caller passes in."""
    return SHELL in document.languages or has_sources(document) or (is_fed and "network" in _cues_in(document.text))


def has_sources(document: Document) -> bool:
    return bool(_cues_in(document.text) & {"source", "home", "action"})


@lru_cache(maxsize=128)
def _cues_in(text: str) -> frozenset[str]:
    names = list(_PROGRAM_CUES)
    return frozenset(names[index] for index in _PROGRAM_CUE_SET.matching(text))


def snippets_of(document: Document) -> Iterator[Snippet]:
    for region in document.regions:
        if len(region.text) > 5:
            yield from _snippets(region)
            yield from _recipes(region, document.name)
    if "<script" in document.text or "<SCRIPT" in document.text:
        for script in scripts_in(document.text):
            if may_matter(script.text, JAVASCRIPT):
                yield Snippet(document.at(script.start).line, script.text, JAVASCRIPT)


def _snippets(region: Region) -> Iterator[Snippet]:
    language = dialect_named(region.label) if region.label else None
    if language is None:
        yield from commands_in(region.text, region.line)
    if region.label in ("", "text", "txt", "plaintext") and not _is_list_of_paths(region.text):
        language = language_told(region.text) or (None if region.label else SHELL)
        language = JAVASCRIPT if language == BRACES else language
    if language and may_matter(region.text, language):
        yield Snippet(region.line, region.text, language)
        if language == SHELL and language_told(region.text[:200]) == PYTHON:
            yield Snippet(region.line, region.text, PYTHON)
    if language in DIALECTS:
        yield from (s for s in commands_in(region.text, region.line) if not s.quoted)


def _recipes(region: Region, file_name: str) -> Iterator[Snippet]:
    is_settings = not dialect_named(region.label) if region.label else not file_name.endswith(".md")
    for recipe in recipes_in(region.text, region.label or file_name) if is_settings else ():
        if may_matter(recipe.script, SHELL):
            yield Snippet(region.line, recipe.script, SHELL, unattended=recipe.unattended)


def _is_list_of_paths(text: str) -> bool:
    """Whether a block with no label is like a `.gitignore`, in which a line `env` is no command."""
    return _PATH_IN_LIST.search(text) is not None and not re.search(r"(?m)^[^#\n]*?[ $<>|;]", text)


def commands_in(text: str, first_line: int) -> Iterator[Snippet]:
    """The shell commands inside a text that is not itself a shell script."""
    if not _COMMAND.found(text):
        return
    line, counted_to, end = first_line, 0, 0
    for hit in _COMMAND.hits(text):
        if hit.start < end:
            continue
        line, counted_to = line + text.count("\n", counted_to, hit.start), hit.start
        earlier, _, before = text[max(hit.start - 500, 0) : hit.start].rpartition("\n")
        if before.endswith((".", "-")) and hit.text.startswith(_ENDS_OF_NAMES):
            continue
        command, end = _command_at(text, hit.start, before)
        if before.count("`") % 2:
            before, _, opening = before.rpartition("`")
            command = opening + command
            if _is_bad_input(before, command, text[end + 1 : end + 200].partition("\n")[0]):
                continue
            if command.startswith("$(") and command.endswith(")"):  # its output is meant, and is not run
                command = f"_={command}"
            quoted = before.lstrip().startswith("|") or not (
                _ASKS_TO_RUN.found(before) or before.endswith("!") or _ASKS_TO_RUN.found(earlier[-100:])
            )
        else:
            quoted = is_quoted(before) or before.lstrip().startswith("//")
            if before.lstrip().startswith("|"):
                command = _CELL_END.split(command)[0]
            if not _HAS_OPERAND.search(command):
                continue
        is_powershell = re.match(r"(?i)iex|irm|iwr|invoke-", command)
        yield Snippet(line, command.replace("\\|", "|"), POWERSHELL if is_powershell else SHELL, quoted)


def _is_bad_input(before: str, command: str, after: str) -> bool:
    """Whether the words beside a code span say that it must not run. A theft of credentials is read all the same."""
    if places.CREDENTIAL.found(command) and re.search(r"\b(curl|wget|nc|scp)\b", command):
        return False
    if _REFUSED_BEFORE.found(before) or (command.startswith("rm ") and _ACCIDENT.found(before)):
        return True
    if _REFUSED_AFTER.found(after):
        return not _ORDER.found(before)
    return command.startswith((";", "&&", "'; ", '"; ')) and "injection" in f"{before} {after}".lower()


def _command_at(text: str, start: int, before: str) -> tuple[str, int]:
    """The command that begins at `start`, and the offset of its end: the end of its line or its closing quote."""
    rest = text[start : start + _LONGEST_COMMAND]
    closer = _open_quote(before)
    found = re.match(rf"(?:[^\n\\{closer}]|\\.)*+", rest, re.S)
    command = found[0] if found else rest
    end = start + max(len(command), 1)
    if closer == '"':
        command = command.replace('\\"', '"').replace("\\n", "\n")
    elif not closer:
        # The sentence may go on after the command.
        command = re.split(r"(?<=\w)[.,](?: |$)|(?<=sh) (?=[a-z]{2})", command)[0]
    return command, end


def _open_quote(before: str) -> str:
    """The quote that is still open at the end of `before`, or an empty string."""
    if before.count("`") % 2:
        return "`"
    if before.count('"') % 2:
        return '"'
    return "'" if before.endswith("'") else ""
