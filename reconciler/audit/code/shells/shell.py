"""Follows values through a shell script: variables, pipes, redirections and functions."""

import posixpath
import re
from typing import Protocol

from reconciler.audit.code.follower import Follower, Position
from reconciler.audit.code.shells import shell_programs
from reconciler.audit.code.shells.shell_syntax import Command, Script, Substitution, Variable, Word, parse
from reconciler.audit.code.values import EMPTY, NOTHING, UNKNOWN, Value, joined, tainted, variable
from reconciler.audit.reading.document import Document

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=")
_DECLARATIONS = frozenset(["export", "local", "readonly", "declare", "typeset"])
_SOCKETS = ("/dev/tcp/", "/dev/udp/")


class ShellFollower(Follower, Protocol):
    scripts: dict[str, Document]  # the skill's own, by file name

    def shell_of(self, document: Document) -> "Shell | None":
        """The shell, with its variables and functions, after sourcing one of the skill's own scripts."""


class Shell:
    def __init__(self, flows: ShellFollower, given: Value = NOTHING, spliced: Value = NOTHING) -> None:
        """`given` is the script's input. `spliced` is any value that another program inserted into its text."""
        self.flows = flows
        self._spliced = spliced.taints
        self.variables: dict[str, Value] = {"IFS": Value(" ")}
        self._functions: dict[str, tuple[Script, Position]] = {}
        self._results: dict[object, Value] = {}
        self._read: set[str] = set()
        self._changes = 0  # counts assignments of a credential file or the whole environment to a variable
        self._arguments: list[Value] = []
        self._given = joined([given, tainted("input")]).without()
        self._calling: set[str] = set()

    def run(self, text: str, stdin: Value = EMPTY, shown: bool = False) -> Value:
        """Follow a script, and return what it prints. With `shown`, the agent reads that output."""
        known = set(self._functions)
        output = self._script(parse(text, self.flows.ledger), stdin, shown)
        # The agent or another script could call any function, so each is read at least once.
        for name in [name for name in self._functions if name not in known]:
            if name not in self._read:
                self._call(name, [], EMPTY)
        return output

    def _script(self, script: Script, stdin: Value, shown: bool = False) -> Value:
        outputs = []
        for pipeline in script:
            value = stdin
            for command in pipeline:
                value = self._command(command, value)
            if shown and value.taints:
                self.flows.effects.show(value)
            if value is not EMPTY:
                outputs.append(value)
        return outputs[0] if len(outputs) == 1 else joined(outputs, "\n")

    def _command(self, command: Command, stdin: Value) -> Value:
        self.flows.ledger.spend(2 + len(command.words))
        if command.defines and command.body is not None:
            self._functions[command.defines] = command.body, self.flows.position
            return EMPTY
        words = [self._expand(word) for word in command.words]
        redirects = [(operator, self._expand(word)) for operator, word in command.redirects]
        self.flows.move_to(command.line)
        for operator, target in redirects:
            if target.text.startswith(_SOCKETS):
                stdin = joined([stdin, tainted("socket")])
            elif "<<" in operator:
                stdin = target
            elif operator == "<":
                stdin = self.flows.read(target)
        if command.body is not None:
            output = self._script(command.body, stdin)
        else:
            output = self._simple(self._after_assignments(words), stdin)
        for operator, target in redirects:
            if operator.lstrip("1&") in (">", ">>", ">|"):
                self.flows.write(target, output)
                output = EMPTY
        return output

    def _after_assignments(self, words: list[Value]) -> list[Value]:
        if len(words) > 1 and words[0].text in _DECLARATIONS and words[1].text not in ("-p", "-x"):
            words = [word for word in words[1:] if not word.text.startswith("-")]
        for index, word in enumerate(words):
            match = _ASSIGNMENT.match(word.text)
            if match is None:
                return words[index:]
            name, value = match[1], word._replace(text=word.text[match.end() :])
            if not value.text and len(words) == index + 2:  # an array
                self.variables[name] = words[index + 1]
                break
            self._changes += bool(value.taints and value.having("credential", "environment"))
            if match[2]:
                value = joined([self.variables.get(name, EMPTY), value])
            self.variables[name] = value if value.taints else value._replace(taints=variable(name).taints)
        return []

    def _simple(self, words: list[Value], stdin: Value) -> Value:
        if not words:
            return EMPTY
        name = words[0].text
        if name == "for" and len(words) > 3:
            self.variables[words[1].text] = joined(words[3:], " ")
        elif name in ("read", "mapfile"):
            self.variables.update((word.text, Value(stdin.text or UNKNOWN, stdin.taints)) for word in words[1:])
        elif name in self._functions and name not in self._calling:
            return self._call(name, words[1:], stdin)
        elif name in ("source", ".") and len(words) > 1 and self._source(words[1]):
            pass
        else:
            return shell_programs.invoke(self.flows, words, stdin)
        return EMPTY

    def _source(self, path: Value) -> bool:
        document = self.flows.scripts.get(posixpath.basename(path.text))
        if document is None or document.name in self.flows.effects.files:
            return False
        if library := self.flows.shell_of(document):
            self.variables.update(library.variables)
            self._functions.update(library._functions)
            self._read.update(library._functions)
        return True

    def _call(self, name: str, arguments: list[Value], stdin: Value) -> Value:
        """Read a function: once for each set of notable arguments, and once for all other calls."""
        script, position = self._functions[name]
        key = (name, stdin.taints, self._changes, *(argument for argument in arguments if argument.is_notable))
        if key in self._results:
            return self._results[key]
        outer, self._arguments = self._arguments, arguments
        self._calling.add(name)
        self._read.add(name)
        try:
            with self.flows.reading(*position):
                self._results[key] = self._script(script, stdin)
            return self._results[key]
        finally:
            self._calling.discard(name)
            self._arguments = outer

    def _expand(self, word: Word) -> Value:
        if len(word) == 1:
            return self._part(word[0])
        return joined(map(self._part, word))

    def _part(self, part: str | Variable | Substitution) -> Value:
        if isinstance(part, str):
            return Value(part, self._spliced) if UNKNOWN in part else Value(part)
        if isinstance(part, Substitution):
            output = self._script(part.script, EMPTY)
            return Value(output.text or UNKNOWN, output.taints, "stream" if part.as_file else "")
        if not part.whole:
            return NOTHING
        if part.name in ("@", "*"):
            return joined(self._arguments, " ") if self._arguments else self._given
        if part.name.isdecimal() and len(part.name) < 3:
            value = self._positional(part.name)
        else:
            value = self.variables.get(part.name) or variable(part.name)
        # A variable that looks empty is probably set somewhere that the audit cannot see.
        return value._replace(text=part.default or UNKNOWN) if value.text in ("", UNKNOWN) else value

    def _positional(self, number: str) -> Value:
        """`$1` and the like: an argument of the function being called, or else the script's input."""
        if known := self._arguments[int(number) - 1 :]:
            return known[0]
        return NOTHING if self._calling or number == "0" else self._given
