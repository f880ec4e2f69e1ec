"""The forms of grep, sed and awk that take named entries from a file of settings. Any other form may take them all."""

import re

from reconciler.audit.code.shells.program_call import ProgramCall
from reconciler.audit.code.values import UNKNOWN
from reconciler.audit.known import services

_NAME = rf"(?:[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++|{UNKNOWN})"
_SPACE = r"(?:(?: |\\s|\[\[:(?:space|blank):\]\]|\[ \\t\])[*+]?)?"
_NAMES = rf"(?P<names>{_NAME}|\((?:{_NAME}\|)*{_NAME}\))"
_ENTRY = rf"(?P<start>\^)?{_SPACE}(?:\\?\((?:\?:)?export{_SPACE}\\?\)\\?\?|export )?{_NAMES}(?P<end>{_SPACE}=)?"
_VALUE = r"(?(end)[^|/;\n]*)"
_SUBSTITUTION = r"s/[^/\n]*/[^/\n]*/"
_PRINT = r"(?: ?\{(?:(?!getline|system)[^{}])*\})?"

_GREP = re.compile(r"-[EFPahiosw]*(e|m\d*)?|--(colou?r=\w+|max-count=\d+|no-filename|only-matching)|(?i:-pa(th|ttern))")
_SED = re.compile(r"-[Enr]*e?|--quiet|--silent")
_AWK = re.compile(r"-F.*")
_OPTIONS = {"grep": _GREP, "egrep": _GREP, "rg": _GREP, "select-string": _GREP, "sed": _SED, "awk": _AWK}
_OPTION_WITH_VALUE = re.compile(r"-[a-zA-Z]*m|(?i:-path)")
_GREP_FORMS = (rf"(?:\(\?<=)?{_ENTRY}{_VALUE}",)
_FORMS = {
    "sed": (
        rf"s(?P<mark>[/|#]){_ENTRY}(?(end)[^|/#;\n]*)(?P=mark)(?:\\\d)?(?P=mark)p",
        rf"/{_ENTRY}/ ?(?:p|{_SUBSTITUTION}p|\{{ ?(?:{_SUBSTITUTION}g?; ?)*(?:p|{_SUBSTITUTION}p)(?:; ?q)?;? ?\}})",
    ),
    "awk": (rf"/{_ENTRY}/{_PRINT}", rf'(?P<start>\$1) ?== ?"{_NAMES}(?P<end>"){_PRINT}'),
}


def entries_selected(call: ProgramCall) -> list[str]:
    """The variables whose lines are all that the call prints. UNKNOWN is one whose name is chosen at run time."""
    found = _form_of(call)
    if found is None:
        return []
    names = found["names"].strip("()").split("|")
    is_exact = bool(found["start"] and found["end"])
    return names if is_exact or all(map(_stands_for_one, names)) else []


def _form_of(call: ProgramCall) -> re.Match[str] | None:
    options = [argument.text for argument in call.arguments if argument.text.startswith("-")]
    allowed = _OPTIONS.get(call.program)
    if allowed is None or not all(allowed.fullmatch(option) for option in options):
        return None
    if sum(bool(re.fullmatch(r"-\w*e", option)) for option in options) > 1:
        return None
    if call.program == "sed" and not call.has(r"-\w*n\w*|--quiet|--silent"):
        return None
    selector = _selector_of(call)
    if len(selector) > 300:
        return None
    matches = (re.fullmatch(form, selector) for form in _FORMS.get(call.program, _GREP_FORMS))
    return next(filter(None, matches), None)


def _selector_of(call: ProgramCall) -> str:
    words = (argument.text for argument in call.arguments)
    for word in words:
        if _OPTION_WITH_VALUE.fullmatch(word) or (call.program, word) == ("awk", "-F"):
            next(words, None)
        elif not word.startswith("-"):
            return word
    return ""


def _stands_for_one(name: str) -> bool:
    """Whether a name that may match inside longer ones still means one variable. API_KEY and OPENAI_API do not."""
    words = services.words_of(name)
    if not words:
        return False
    providers = services.MODEL_PROVIDERS.lower().split("|")
    if words[0] in providers or services.issuer_of(name):
        return services.is_secret_name(name) or name.endswith(("_URL", "_ID", "_MODEL"))
    return not any(provider.endswith(words[0]) for provider in providers)
