"""A forgiving shell parser. Much of a skill's shell code is incomplete snippets in its documentation."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from reconciler.audit.code.values import UNKNOWN
from reconciler.audit.ledger import Ledger, LimitError
from reconciler.audit.reading.encoded import from_escapes

DEPTH = 40
BUILT_IN = frozenset(
    [
        "if",
        "then",
        "else",
        "elif",
        "fi",
        "for",
        "while",
        "until",
        "do",
        "done",
        "case",
        "esac",
        "in",
        "function",
        "return",
        "exit",
        "local",
        "export",
        "set",
        "unset",
        "echo",
        "printf",
        "cd",
        "read",
        "shift",
        "true",
        "false",
        "break",
        "continue",
        "source",
        "declare",
        "readonly",
        "trap",
        "test",
        "eval",
        "exec",
        "wait",
    ]
)


class Variable(NamedTuple):
    name: str
    default: str = ""
    whole: bool = True  # False for a slice, a length or a test


class Substitution(NamedTuple):
    script: "Script"
    as_file: bool = False  # <(...)
    as_array: bool = False  # name=(...), whose words are not run


Word = list[str | Variable | Substitution]


@dataclass
class Command:
    line: int  # from 0
    words: list[Word] = field(default_factory=list)
    redirects: list[tuple[str, Word]] = field(default_factory=list)
    body: "Script | None" = None  # of a group, a loop or a function
    defines: str = ""
    is_loop: bool = False


Script = list[list[Command]]  # pipelines

_TOKEN = re.compile(
    r"(?:[ \t]++|\\\n)*+(?:(?P<comment>#[^\n]*+)|(?P<end>\n|&&|\|\||;;?|&(?!>))|(?P<pipe>\|&?)|"
    r"(?P<function>(?:function +)?[\w:-]{1,80}+ ?\(\)\s*+\{|function +[\w:-]{1,80}+\s*+\{)|"
    r"(?P<plain>[^\s|&;()<>\"'`$\\]++(?=[\s;|)]|\Z))|"
    r"(?P<redirect>(?!<[A-Za-z][\w .:/-]{0,60}>|[<>]\()[\d&]?(?:<<<|<<-?|<>|>>|[<>]&|>\|?|<))|"
    r"(?P<open>\()|(?P<close>\))|(?P<word>(?=[^\n]))|\Z)"
)
_UNQUOTED = re.compile(r"[^\s|&;()<>\"'`$\\]++")
_QUOTED = re.compile(r"[^\"`$\\]++")
_PLACEHOLDER = re.compile(r"<[A-Za-z][\w .:/-]{0,60}>")
_VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*+|[\d@*])|\{([#!]?)(\w++|[@*])([^{}\n]{0,300}+)\})")
_ANSI = re.compile(r"\$'((?:[^'\\]|\\.)*+)'?", re.S)
_TEST_OPERATORS = frozenset(["&&", "||", "|", "(", ")", "<", ">"])
_CLOSERS = {"{": "}", "do": "done"}
_KEYWORDS = frozenset(["if", "then", "else", "elif", "fi", "while", "until", "!", "$", "%", "esac"])


def _is_in_test(command: Command) -> bool:
    """Between `[[` and `]]`, operators join tests, and start no command."""
    return command.words[:1] == [["[["]] and ["]]"] not in command.words[-3:]


def parse(text: str, ledger: Ledger) -> Script:
    return _Parser(text, ledger, 0).script("")


class _Parser:
    def __init__(self, text: str, ledger: Ledger, depth: int, line: int = 0) -> None:
        self.text, self.ledger, self.depth = text, ledger, depth
        self.position = 0
        self._line, self._counted_to = line, 0
        self._heredocs: list[tuple[Word, str, bool]] = []

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted_to, self.position)
        self._counted_to = self.position
        return self._line

    def script(self, closer: str) -> Script:
        self.depth += 1
        if self.depth > DEPTH:
            raise LimitError("is nested too deeply")
        script: Script = []
        command, piped = None, False
        while (token := _TOKEN.match(self.text, self.position)) and (kind := token.lastgroup):
            self.ledger.spend()
            self.position, text = token.end(), token[kind]
            if text == closer and (kind == "close" or (kind == "plain" and command is None)):
                break
            if command and text in _TEST_OPERATORS and _is_in_test(command):
                command.words.append([text])
            elif kind in ("end", "pipe", "close"):
                command, piped = None, kind == "pipe" or (piped and text == "\n")
                self._read_heredocs(text)
            elif kind != "comment" and not (command is None and text in _KEYWORDS):
                if command is None:
                    command = Command(self.line())
                    if not (piped and script):
                        script.append([])
                    script[-1].append(command)
                    piped = False
                self._extend(command, kind, text)
        self.depth -= 1
        return script

    def _extend(self, command: Command, kind: str, text: str) -> None:
        if kind == "plain" and (command.words or text not in _CLOSERS):
            command.words.append([text])
        elif kind == "plain":
            command.body, command.is_loop = self.script(_CLOSERS[text]), text == "do"
        elif kind == "function":
            command.defines = re.split(r"[\s({]", text.removeprefix("function ").strip())[0]
            command.body = self.script("}")
        elif kind == "open" and command.words:
            is_array = self.text.startswith("=(", self.position - 2)
            command.words.append([Substitution(self.script(")"), as_array=is_array)])
        elif kind == "open":
            command.body = self.script(")")
        elif kind == "redirect":
            self._redirect(command, text)
        else:
            command.words.append(self._word())

    def _redirect(self, command: Command, operator: str) -> None:
        while self.text.startswith((" ", "\t"), self.position):
            self.position += 1
        start = self.position
        target = self._word() if self.text[start : start + 1] not in "\n" else []
        if operator.lstrip("0123456789") in ("<<", "<<-"):
            marker, target = self.text[start : self.position], []
            self._heredocs.append((target, marker.strip("'\"\\"), marker[:1] in "'\"\\"))
        command.redirects.append((operator, target))

    def _read_heredocs(self, ending: str) -> None:
        if ending != "\n":
            return
        pending, self._heredocs = self._heredocs, []
        for word, marker, literal in pending:
            start, line, end = self.position, self.line(), self.position
            while self.position < len(self.text):
                self.ledger.spend()
                newline = self.text.find("\n", end)
                self.position = len(self.text) if newline < 0 else newline + 1
                if self.text[end : self.position].strip() == marker:
                    break
                end = self.position
            body = self.text[start:end]
            word += [body] if literal else _Parser(body, self.ledger, self.depth, line)._quoted("")

    def _word(self) -> Word:
        word: Word = []
        text, start = self.text, self.position
        while self.position < len(text):
            self.ledger.spend()
            character = text[self.position]
            if plain := _UNQUOTED.match(text, self.position):
                word.append(plain[0])
                self.position = plain.end()
            elif character == "'":
                end = text.find("'", self.position + 1)
                word.append(text[self.position + 1 : end] if end > 0 else "'")
                self.position = max(end, self.position) + 1
            elif character == '"':
                self.position += 1
                word += self._quoted('"')
            elif character in "$`\\":
                word.append(self._expansion(quoted=False))
            elif placeholder := _PLACEHOLDER.match(text, self.position):
                word.append(UNKNOWN)
                self.position = placeholder.end()
            elif text.startswith(("<(", ">("), self.position):
                self.position += 2
                word.append(Substitution(self.script(")"), as_file=True))
            else:
                break
        self.position = max(self.position, start + 1)
        return word

    def _quoted(self, closer: str) -> Word:
        word: Word = [""]
        while self.position < len(self.text):
            self.ledger.spend()
            if plain := _QUOTED.match(self.text, self.position):
                word.append(plain[0])
                self.position = plain.end()
            elif self.text[self.position] != '"':
                word.append(self._expansion(quoted=True))
            else:
                self.position += 1
                if closer:
                    break
                word.append('"')
        return word

    def _expansion(self, quoted: bool) -> str | Variable | Substitution:
        """Parse a variable, a command substitution or an escape, which start with `$`, a backtick or a backslash."""
        text, start = self.text, self.position
        if text[start] == "\\":
            self.position += 2
            escaped = text[start + 1 : start + 2]
            if escaped == "\n":
                return ""
            return "\\" + escaped if quoted and escaped not in '"$`\\' else escaped
        if text.startswith("$(", start):
            self.position += 2
            return Substitution(self.script(")"))
        if text[start] == "`" and (end := text.find("`", start + 1)) > 0:
            inner = _Parser(text[start + 1 : end], self.ledger, self.depth, self.line())
            self.position = end + 1
            return Substitution(inner.script(""))
        if match := _VARIABLE.match(text, start):
            self.position, modifier = match.end(), match[4] or ""
            default = modifier[2:] if modifier.startswith((":-", ":=")) else ""
            partial = match[2] == "#" or re.match(r":?\+|: ?-?\d", modifier) is not None
            return Variable(match[1] or match[3], default, not partial or bool(default))
        if not quoted and (match := _ANSI.match(text, start)):
            self.position = match.end()
            return unescaped(match[1])
        self.position += 1
        return text[start]


def unescaped(text: str) -> str:
    """The string with each backslash escape replaced by the character that it stands for."""
    if "\\" not in text:
        return text
    try:
        text = from_escapes(text).decode()
    except ValueError:
        return text
    return re.sub(r"\\([nt'\"\\/])", lambda match: {"n": "\n", "t": "\t"}.get(match[1], match[1]), text)
