"""One run of a program: its arguments and its input."""

import re
from typing import NamedTuple

from reconciler.audit.code.follower import Follower
from reconciler.audit.code.values import Value, joined


class ProgramCall(NamedTuple):
    flows: Follower
    program: str
    arguments: list[Value]
    stdin: Value

    @property
    def operands(self) -> list[Value]:
        """The arguments, without options and without the names that are excluded from an archive."""
        operands, previous = [], ""
        for argument in self.arguments:
            if self.program == "zip" and argument.text == "-x":
                break
            if not argument.text.startswith("-") and previous != "--exclude":
                operands.append(argument)
            previous = argument.text
        return operands

    def content(self, paths: list[Value] | None = None) -> Value:
        """Its input, and what is in the files that it is given."""
        contents = [*map(self.flows.read, self.operands if paths is None else paths)]
        return joined([self.stdin, *contents]) if contents else self.stdin

    def has(self, flag: str) -> bool:
        """Whether an argument matches the pattern."""
        return any(re.fullmatch(flag, argument.text[:100]) for argument in self.arguments)

    def after(self, flag: str) -> Value | None:
        """The argument after the first one that matches the pattern."""
        pairs = zip(self.arguments, self.arguments[1:], strict=False)
        return next((value for name, value in pairs if re.fullmatch(flag, name.text[:100])), None)
