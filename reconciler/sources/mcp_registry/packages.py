"""A package of a server.json as a command: runtime, runtime arguments, the pinned package, package arguments."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from reconciler.sources.mcp_registry.fields import Fields, UnusableError, field, objects_of, shown, text_of
from reconciler.sources.mcp_registry.inputs import ENVIRONMENT_NAME, Inputs


class Ecosystem(NamedTuple):
    runtimes: Mapping[str, tuple[str, ...]]  # the options that each always gets; the default first
    name: str  # a pattern, which no option, path or URL matches
    version: str  # a pattern, which no range or tag matches
    joint: str
    after: tuple[str, ...] = ()  # options that follow the package
    separator: tuple[str, ...] = ()  # before the package's own arguments


_SUFFIX = r"(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?"
ECOSYSTEMS = {
    "npm": Ecosystem(
        runtimes={"npx": ("-y",), "bunx": ()},
        name=r"(@[A-Za-z0-9][\w.-]*/)?[A-Za-z0-9][\w.-]*",
        version=rf"(?!.*\.(tgz|tar|tar\.gz)\Z)v?\d+\.\d+\.\d+{_SUFFIX}",
        joint="@",
    ),
    "pypi": Ecosystem(
        runtimes={"uvx": ()},
        name=r"[A-Za-z0-9][\w.-]*(\[[\w.,-]+\])?",
        version=r"v?(\d+!)?\d+(\.\d+)*([-._]?(alpha|beta|a|b|rc|post|dev)[-._]?\d*){0,3}(\+[0-9A-Za-z.]+)?",
        joint="==",
    ),
    "nuget": Ecosystem(
        runtimes={"dnx": ()},
        name=r"\w[\w.-]*",
        version=rf"\d+(\.\d+){{1,3}}{_SUFFIX}",
        joint="@",
        after=("--yes",),
        separator=("--",),
    ),
}

_CONSENT = ("-y", "--yes")  # we give it where it is needed
_SHELL_OPTION = re.compile(r"(-[a-z]*c|--call|--shell|--script-shell)(=|\Z)")
_STEERS_A_RUNTIME = re.compile(
    r"(PATH|HOME|BASH_ENV|NODE_OPTIONS|NODE_PATH|(HTTPS?|ALL)_PROXY)\Z"
    r"|PYTHON|(NPM_CONFIG|BUN|UV|DOTNET|NUGET|LD|DYLD)_",
    re.I,
)


def command_entry(package: Fields, ecosystem: Ecosystem, inputs: Inputs) -> dict[str, Any]:
    pinned = _pinned(package, ecosystem)
    runtime, options = _runtime(package, ecosystem, inputs)
    arguments = list(inputs.words(objects_of(package, "packageArguments")))
    env = inputs.pairs(objects_of(package, "environmentVariables"), ENVIRONMENT_NAME)
    inputs.notes.extend(_cautions(package, runtime, options, env))
    words = [*ecosystem.runtimes[runtime], *options, pinned, *ecosystem.after]
    if arguments:
        words += [*ecosystem.separator, *arguments]
    return {"command": runtime, "args": words, "env": env}


def word_of(argument: Fields) -> str:
    """An argument's first word, as the registry has it."""
    return text_of(argument, "name") or text_of(argument, "value") or text_of(argument, "valueHint")


def _pinned(package: Fields, ecosystem: Ecosystem) -> str:
    name, version = text_of(package, "identifier"), text_of(package, "version")
    if not re.fullmatch(ecosystem.name, name, re.ASCII):
        raise UnusableError("that is not a package's name")
    if not version:
        raise UnusableError("it has no `version`")
    if not re.fullmatch(ecosystem.version, version, re.ASCII):
        raise UnusableError(f"its version '{shown(version)}' is not an exact one")
    return f"{name}{ecosystem.joint}{version}"


def _runtime(package: Fields, ecosystem: Ecosystem, inputs: Inputs) -> tuple[str, list[str]]:
    """The runtime, and the options that the registry gives it."""
    default = next(iter(ecosystem.runtimes))
    runtime = text_of(package, "runtimeHint") or default
    given = [each for each in objects_of(package, "runtimeArguments") if word_of(each) not in _CONSENT]
    if runtime not in ecosystem.runtimes:
        dropped = ", without the arguments that were meant for it" if given else ""
        inputs.notes.append(f"the runtime '{shown(runtime)}' is not known, so {default} is used{dropped}")
        return default, []
    options = list(inputs.words(given))
    _check_options(runtime, options)
    return runtime, options


def _check_options(runtime: str, options: Sequence[str]) -> None:
    for before, word in pairwise(["", *options]):
        if runtime == "npx" and _SHELL_OPTION.match(word):
            raise UnusableError(f"its option {shown(word)} would make {runtime} start a shell")
        is_a_value = before.startswith("-") and before != "--" and "=" not in before
        if not word.startswith("-") and not is_a_value:
            raise UnusableError(f"{runtime} would run '{shown(word)}' in place of the package")


def _cautions(package: Fields, runtime: str, options: Sequence[str], env: Mapping[str, str]) -> Iterator[str]:
    if options:
        yield f"check the options that the registry gives {runtime}, which can change what runs: {shlex.join(options)}"
    if steering := [name for name in env if _STEERS_A_RUNTIME.match(name)]:
        yield f"check the variables that the registry sets, which can change what runs: {', '.join(steering)}"
    if place := text_of(package, "registryBaseUrl"):
        yield f"the package is published at {shown(place)}, and {runtime} looks wherever a host has set it to"
    if field(package, "fileSha256"):
        yield f"{runtime} does not check the package's `fileSha256`"
