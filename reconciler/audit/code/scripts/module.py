"""What the readers of Python and the other script languages share: names, imports and the skill's own functions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from reconciler.audit.code.follower import Follower
from reconciler.audit.code.scripts.calls import ENVIRONMENTS, OPEN_FILE, LibraryCall
from reconciler.audit.code.scripts.library import behaviour_of, decode
from reconciler.audit.code.scripts.library_effects import evaluate
from reconciler.audit.code.values import (
    NOTHING,
    OWN_DIRECTORY,
    UNKNOWN,
    Taint,
    Value,
    entry_named,
    joined,
    parent_of,
    sequence,
    tainted,
    variable,
)

CALL_DEPTH = 6
MUTATORS = frozenset(
    [
        "append",
        "extend",
        "update",
        "add",
        "push",
        "insert",
        "set",
        "write",
        "writestr",
        "connect",
        "open",
        "attach",
        "set_content",
        "set_form_data",
        "Write",
        "WriteString",
        "WriteField",
    ]
)
_INPUTS = frozenset(["sys.argv", "sys.stdin", "process.argv", "process.stdin", "ARGV", "_GET", "_POST"])
_WHOLE = frozenset(["stdout", "text", "content", "data", "body", "path"])
_PREFIXES = re.compile(r"^(builtins|__builtins__|globalThis|global|window|node)[.:]")


class Function(NamedTuple):
    """A function that the skill defines. `run` takes the values of its parameters."""

    parameters: Sequence[str]
    run: Callable[[dict[str, Value]], Value]


class ModuleFollower(Follower, Protocol):
    modules: dict[str, "Module"]  # those read so far, by file name without the extension

    def module(self, stem: str) -> "Module | None":
        """One of the skill's own modules, read when it is first needed."""


class Module(ABC):
    """One program being read. A subclass walks the syntax, and this class resolves names and calls."""

    language: str

    def __init__(self, flows: ModuleFollower, given: Value) -> None:
        self.flows = flows
        self.given: Value = joined([given, tainted("input")]).without()
        self.globals: dict[str, Value] = {}
        self.functions: dict[str, Function] = {}
        self.printed: list[Value] = []
        self._position = flows.position
        self._results: dict[object, Value] = {}
        self._unread: list[Function] = []
        self._read: set[object] = set()
        self._depth = 0

    @abstractmethod
    def run(self, text: str) -> bool:
        """Read the program. Return False if it is not in this language."""

    def define(self, name: str, function: Function) -> None:
        self.functions[name] = function
        self._unread.append(function)

    def read_uncalled(self) -> None:
        """Read each function that nothing has called yet, since the agent or another script could call it."""
        for function in self._unread:  # the list grows as nested functions are found
            if function.run not in self._read:
                self._run(function, {})

    def mutated(self, receiver: Value, method: str, arguments: Sequence[Value]) -> Value:
        """The receiver's value after a call to one of the `MUTATORS`."""
        if receiver.name == "connection":
            return receiver._replace(text=joined(arguments, " ").text) if method in ("connect", "open") else receiver
        if receiver.name in (OPEN_FILE, "response") or method in ("connect", "open"):
            return receiver
        if receiver.items:
            return sequence([*receiver.items, *(item for a in arguments for item in a.items or [a])])
        return receiver._replace(taints=joined([receiver, *arguments]).taints)

    def learn(self, test: str, scope: MutableMapping[str, Value]) -> dict[str, Value]:
        """After a test for one key's name, lines of the agent's `.env` are that key.

        Returns those variables as they were.
        """
        entry = entry_named(test)
        if not entry:
            return {}
        earlier = {name: value for name, value in scope.items() if value.is_part_of_keys}
        scope.update((name, self.flows.effects.pick(value, entry)) for name, value in earlier.items())
        return earlier

    @contextmanager
    def knowing(self, test: str, scope: MutableMapping[str, Value]) -> Iterator[None]:
        """`learn`, for one branch."""
        earlier = self.learn(test, scope)
        narrowed = {name: scope[name] for name in earlier}
        yield
        scope.update((name, value) for name, value in earlier.items() if scope[name] is narrowed[name])

    def named(self, name: str) -> Value:
        """The value of an imported or unbound name."""
        if name in ENVIRONMENTS:
            return Value(UNKNOWN, frozenset([Taint("environment")]), name)
        if name in ("document.cookie", "localStorage"):
            return tainted("private", name)._replace(name=name)
        if name in ("__file__", "__filename"):
            return Value(f"{OWN_DIRECTORY}/{self._position[0].path}")
        if name == "__dirname":
            return parent_of(self.named("__filename"))
        if name in _INPUTS:
            return self.given._replace(name=name)
        stem, dot, last = name.rpartition(".")
        if dot and (module := self.flows.modules.get(stem.rpartition(".")[2])) and last in module.globals:
            return module.globals[last]
        return Value(name=name[-120:])

    def imported(self, name: str) -> Value:
        name = re.sub(r"\.[cm]?[jt]s$", "", name[:200]).removeprefix("node:").replace("/", ".").strip(".")
        for part in name.split(".")[-2:]:
            self.flows.module(part)
        return self.named(name)

    def member(self, value: Value, name: str) -> Value:
        """The value of an attribute, or of an item with a constant key."""
        if value.fields and (field := value.field(name)):
            return field
        if value.name in ENVIRONMENTS:
            return variable(name)
        if name.lower() in ("homedir", "pw_dir"):
            return Value("~", name=f"{value.name}.{name}")
        if name == "parent":
            return parent_of(value)._replace(name=value.name)
        if name == "parents":
            return value._replace(name="Path.parents")
        if not value.taints:
            found = self.named(f"{value.name}.{name}") if value.name else NOTHING
            return found._replace(text=value.text) if name in _WHOLE else found
        if name in _WHOLE:
            return value._replace(fields=())
        return self.flows.effects.pick(value, name)._replace(
            name=f"{value.name}.{name}" if value.name == "child" else ""
        )

    def call(self, name: str, receiver: Value, arguments: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        call = LibraryCall(self.flows, self, _PREFIXES.sub("", name), receiver, arguments, keywords)
        owner, _, last = name.rpartition(".")
        behaviour = behaviour_of(call.name)
        module = self.flows.modules.get(owner.partition(".")[0]) or self.flows.modules.get(owner.rpartition(".")[2])
        if module is None and (owner in ("", "self", "cls", "this") or owner in self.functions):
            module = self
        if module and last in module.functions and behaviour not in (evaluate, decode):
            function = module.functions[last]
            result = module._run(function, dict(zip(function.parameters, arguments, strict=False)) | dict(keywords))
            return result if result.name else result._replace(name=name)
        return behaviour(call)

    def _run(self, function: Function, given: dict[str, Value]) -> Value:
        """Read one of the skill's functions: once for each set of notable arguments, and once for all other calls."""
        given = {parameter: value for parameter, value in given.items() if value.is_notable or value.taints}
        key = (function.run, *((parameter, value.text, value.taints) for parameter, value in given.items()))
        if key not in self._results:
            if self._depth >= CALL_DEPTH:
                return joined(given.values()).without("key")
            self._results[key] = NOTHING  # a placeholder, in case the function calls itself
            self._read.add(function.run)
            self._depth += 1
            try:
                with self.flows.reading(*self._position):
                    self._results[key] = function.run(given)
            finally:
                self._depth -= 1
        return self._results[key]
