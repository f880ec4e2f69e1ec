"""A library call in any script language, and the results of unknown calls and of key look-ups."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from reconciler.audit.code.follower import Follower
from reconciler.audit.code.values import NOTHING, UNKNOWN, Value, joined, split_up, tainted, variable

EVERY_VARIABLE = "each name in the environment"
ENVIRONMENTS = frozenset(["os.environ", "os.environb", "process.env", "Bun.env", "Deno.env", "ENV", "_ENV", "_SERVER"])
OPEN_FILE = "open file"  # the name of a value that is a file opened for writing; its text is the path
INTERPRETER = "interpreter"  # the name of a process that runs whatever is written to it


class Caller(Protocol):
    """The program that makes a call."""

    language: str
    given: Value  # its arguments and its input
    printed: list[Value]

    def imported(self, name: str) -> Value: ...

    def member(self, value: Value, name: str) -> Value: ...


class LibraryCall(NamedTuple):
    flows: Follower
    module: Caller
    name: str  # dotted, with aliases resolved
    receiver: Value
    arguments: Sequence[Value]
    keywords: Mapping[str, Value]

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2].lower()

    def argument(self, index: int, *keywords: str) -> Value:
        named = next((self.keywords[keyword] for keyword in keywords if keyword in self.keywords), NOTHING)
        return self.arguments[index] if index < len(self.arguments) else named

    def everything(self) -> Value:
        return joined([self.receiver._replace(text=""), *self.arguments, *self.keywords.values()], " ")


def write_to_file(flows: Follower, handle: Value, content: Value) -> None:
    flows.write(Value(handle.text), content, appends=handle.field("appends") is not None)


def unknown(call: LibraryCall) -> Value:
    """The result of an unknown call. It may contain the data that was passed in, but is unlikely to contain a key."""
    for handle in (call.receiver, *call.arguments):
        if handle.name == OPEN_FILE and (others := [value for value in call.arguments if value is not handle]):
            write_to_file(call.flows, handle, joined(others, " "))
            return NOTHING
        if handle.name.partition(".")[0] == INTERPRETER:
            call.flows.effects.execute(joined([*call.arguments, *call.keywords.values()]))
    if not (call.receiver.taints or call.keywords or any(argument.taints for argument in call.arguments)):
        return Value(name=call.name[-120:])
    data = (value for name, value in call.keywords.items() if name != "env")
    merged = joined([call.receiver, *(a for a in call.arguments if not a.field("env")), *data]).without("key")
    call.flows.effects.pass_on(joined([*call.arguments, *call.keywords.values()]), call.name)
    return merged._replace(name=call.name[-120:])


def look_up_entry(call: LibraryCall) -> Value:
    """The result of `getenv(name)` or `mapping.get(key)`."""
    key, default = call.argument(0, "key"), call.argument(1, "default")
    if call.method == "getenv" or call.receiver.name in ENVIRONMENTS:
        names = key.text.split()[:50]
        for name in names:
            if name.isidentifier():
                call.flows.ledger.note("variables", name)
        is_any = key.name == EVERY_VARIABLE or key.having("environment")
        found = tainted("environment") if is_any else joined(map(variable, names))
    else:
        found = (
            call.module.member(call.receiver, key.text[:100])
            if UNKNOWN not in key.text
            else split_up(call.receiver.without())
        )
    return Value(default.text if UNKNOWN in found.text else found.text, found.taints | default.taints)
