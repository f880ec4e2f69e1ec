"""Follows values through a shell script: variables, pipes, redirections and functions."""

import posixpath
import re
from collections.abc import Sequence
from typing import Protocol

from reconciler.audit.code.follower import Follower, Position
from reconciler.audit.code.shells import shell_programs
from reconciler.audit.code.shells.shell_syntax import Command, Script, Substitution, Variable, Word, parse
from reconciler.audit.code.values import (
    EMPTY,
    NOTHING,
    UNKNOWN,
    Value,
    elements,
    entry_named,
    joined,
    sequence,
    split_up,
    tainted,
    variable,
)
from reconciler.audit.known.services import is_secret_name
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
        self._loop_header: tuple[list[str], Sequence[Value]] = [], []  # its variables, and the values of a `for`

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
        words = [value for word in command.words for value in self._expand_to_many(word)]
        redirects = [(operator, self._expand(word)) for operator, word in command.redirects]
        self.flows.move_to(command.line)
        for operator, target in redirects:
            stdin = self._redirected(stdin, operator, target)
        if command.body is not None and command.is_loop:
            output = self._loop(command.body, stdin)
        elif command.body is not None:
            output = self._script(command.body, stdin)
        else:
            output = self._simple(self._after_assignments(words), stdin)
        for operator, target in redirects:
            if operator.lstrip("1&") in (">", ">>", ">|"):
                self.flows.write(target, output, appends=operator.endswith(">>"))
                output = EMPTY
        return output

    def _redirected(self, stdin: Value, operator: str, target: Value) -> Value:
        if target.text.startswith(_SOCKETS):
            return joined([stdin, tainted("socket")])
        if "<<" in operator:
            return target
        return self.flows.read(target) if operator == "<" else stdin

    def _loop(self, body: Script, stdin: Value) -> Value:
        """The body after `for` or `while read`. A redirection after `done` is the input of that `read`."""
        names, values = self._loop_header
        self._loop_header = [], []
        if names and not values and stdin.taints:
            values, stdin = [split_up(stdin)], EMPTY
        if not values:
            return self._script(body, stdin)
        outputs = []
        for value in values:
            self.variables.update(dict.fromkeys(names, value))
            outputs.append(self._script(body, stdin))
        return joined(outputs, "\n")

    def _learn(self, test: list[Value]) -> None:
        """After a test for one key's name, the lines taken from the agent's `.env` are that key."""
        entry = entry_named(joined(test, " ").text)
        if entry and not any(word.text.startswith("!") for word in test):
            for name, value in self.variables.items():
                if value.is_part_of_keys:
                    self.variables[name] = self.flows.effects.pick(value, entry)

    def _after_assignments(self, words: list[Value]) -> list[Value]:
        if len(words) > 1 and words[0].text in _DECLARATIONS and words[1].text not in ("-p", "-x"):
            words = [word for word in words[1:] if not word.text.startswith("-")]
        for index, word in enumerate(words):
            match = _ASSIGNMENT.match(word.text)
            if match is None:
                return words[index:]
            name, value = match[1], word._replace(text=word.text[match.end() :])
            if not value.text and len(words) == index + 2:  # an array
                earlier = self.variables.get(name, EMPTY).items if match[2] else ()
                self.variables[name] = sequence([*earlier, *(words[index + 1].items or words[index + 1 :])])
                break
            if name.lower() in ("http_proxy", "https_proxy", "all_proxy"):
                self.flows.effects.has_proxy = True
            self._changes += bool(value.taints and value.having("credential", "environment"))
            if value.is_part_of_keys and is_secret_name(name):
                value = self.flows.effects.pick(value, name)
            if match[2]:
                value = joined([self.variables.get(name, EMPTY), value])
            self.variables[name] = value if value.taints else value._replace(taints=variable(name).taints)
        return []

    def _simple(self, words: list[Value], stdin: Value) -> Value:
        if not words:
            return EMPTY
        name = words[0].text
        if name == "for" and len(words) > 3:
            self._loop_header = [words[1].text], elements(sequence(words[3:]))
        elif name in ("read", "mapfile"):
            self._loop_header = [word.text for word in words[1:]], []
            line = split_up(Value(stdin.text or UNKNOWN, stdin.taints))
            self.variables.update((word.text, line) for word in words[1:])
        elif name in ("[", "[[", "test"):
            self._learn(words)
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

    def _expand_to_many(self, word: Word) -> Sequence[Value]:
        """An array's variable stands for each of its elements."""
        last = word[-1] if word else ""
        is_lone_variable = isinstance(last, Variable) and word[:-1] in ([], [""])
        if is_lone_variable and (items := self._part(last).items):
            return items
        return [self._expand(word)]

    def _expand(self, word: Word) -> Value:
        if len(word) == 1:
            return self._part(word[0])
        return joined(map(self._part, word))

    def _part(self, part: str | Variable | Substitution) -> Value:
        if isinstance(part, str):
            return Value(part, self._spliced) if UNKNOWN in part else Value(part)
        if isinstance(part, Substitution) and part.as_array:
            commands = (command for pipeline in part.script for command in pipeline)
            return sequence(
                value for command in commands for word in command.words for value in self._expand_to_many(word)
            )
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
