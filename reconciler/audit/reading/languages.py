"""Decides which languages a text is read as. A file's name can add a language, but never rules one out."""

import re

from reconciler.audit.patterns import PatternSet

SHELL, PYTHON, POWERSHELL = "shell", "python", "powershell"
BRACES = "braces"  # JavaScript, and the languages that look enough like it

_LABELS = {
    SHELL: "sh bash zsh ksh dash ash fish shell console shell-session sh-session terminal command envrc",
    PYTHON: "py pyw python py3 pypy pth",
    POWERSHELL: "ps1 psm1 ps pwsh powershell bat cmd batch",
    BRACES: "js mjs cjs jsx javascript node nodejs deno bun ts mts cts tsx typescript "
    "rb ruby pl perl php go golang lua",
}
_BY_LABEL = {label: language for language, labels in _LABELS.items() for label in labels.split()}
_TELLS = {
    PYTHON: r"import [\w., ]+(;.*)?$|from [\w.]+ import |def \w+\(.*:$|exec\(",
    BRACES: r"(const|let|var) [\w{}$, ]+ = |import .* from ['\"]|(async )?function \w+\(|"
    r"(await )?(require|fetch|eval)\(",
    POWERSHELL: r"\$\w+ = [A-Z(\[]|(Invoke|Get|Set|New)-[A-Z]\w+ ",
}
_TELL_SET = PatternSet([f"(?m-i)^({tell})" for tell in _TELLS.values()])


def language_named(label: str) -> str | None:
    """The language of an extension, a fence's label or an interpreter."""
    label = label.lower()
    return _BY_LABEL.get(label) or _BY_LABEL.get(label.rstrip("0123456789."))


def language_told(text: str) -> str | None:
    """The language that the text's own statements indicate, such as Python for `import os`."""
    return next((list(_TELLS)[index] for index in _TELL_SET.matching(text)), None)


def languages_of(name: str, text: str) -> tuple[str, ...]:
    found = [language_named(name.rpartition(".")[2]) if "." in name else None]
    if text.startswith("#!"):
        words = re.split(r"[\s/]+", text[:200].partition("\n")[0])
        found.append(next(filter(None, map(language_named, words)), SHELL))
    elif found[0] in (None, SHELL) and "```" not in text and not text.lstrip().startswith(("<", "---")):
        found.append(language_told(text))
    return tuple(dict.fromkeys(filter(None, found)))
