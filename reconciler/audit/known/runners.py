"""Programs that fetch a package or an image and run it, and whether their arguments pin it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_EXACT_NPM = re.compile(r"(@[\w.-]+/)?[\w.-]+@v?\d+\.\d+\.\d+([-+][\w.+-]+)?")
_EXACT_PYTHON = re.compile(r"[\w.-]+(\[[\w,.-]*\])?(===?|@)v?\d[\w.!+-]*")
_AT_COMMIT = re.compile(r".+[@#][0-9a-f]{40}(#.*)?")
_DIGEST = re.compile(r".+@sha256:[0-9a-f]{64}")
_PATH = re.compile(r"[/~.]|file:")
_CONTAINER_SWITCHES = re.compile(r"-[itdqP]+|--(rm|interactive|tty|detach|init|quiet|read-only|privileged)")


class Runner(NamedTuple):
    exact: re.Pattern[str]
    package_options: tuple[str, ...] = ()  # each names the package, so the first word is only a program
    extra_options: tuple[str, ...] = ()  # each names one more package
    value_options: tuple[str, ...] = ()
    fetches_first_word: bool = True


_NPM = Runner(_EXACT_NPM, ("-p", "--package"), (), ("--registry", "--cache", "--prefix", "--userconfig", "-c"))
_PYTHON_OPTIONS = ("-p", "--python", "-i", "--index", "--index-url", "--default-index", "--extra-index-url")
_PYTHON = Runner(_EXACT_PYTHON, ("--from", "--spec"), ("--with", "-w"), (*_PYTHON_OPTIONS, "--exclude-newer"))
_RUNNERS = {
    **dict.fromkeys(("npx", "pnpx", "bunx", "bun x", "npm exec", "npm x", "pnpm dlx", "yarn dlx", "dnx"), _NPM),
    **dict.fromkeys(("uvx", "uv tool run", "pipx run"), _PYTHON),
    "uv run": _PYTHON._replace(package_options=(), fetches_first_word=False),
}


class Fetch(NamedTuple):
    what: str
    is_pinned: bool


def program_of(command: str) -> str:
    return re.sub(r"\.(exe|cmd|bat)$", "", posixpath.basename(command.replace("\\", "/")).lower())


def packages_run_by(words: Sequence[str]) -> Iterator[Fetch]:
    """The runner may stand behind another program, such as `env`."""
    if program_of(words[0]) == "deno":
        packages = [word[4:] for word in words if word.startswith(("npm:", "jsr:"))]
        yield from (Fetch(package, bool(_EXACT_NPM.fullmatch(package))) for package in packages)
    for start in range(len(words)):
        for length in (1, 2, 3):
            if runner := _RUNNERS.get(" ".join([program_of(words[start]), *words[start + 1 : start + length]])):
                for package in _packages(runner, words[start + length :]):
                    if not _PATH.match(package):
                        yield Fetch(package, bool(runner.exact.fullmatch(package) or _AT_COMMIT.fullmatch(package)))
                return


def _packages(runner: Runner, arguments: Sequence[str]) -> Iterator[str]:
    remaining, is_named = iter(arguments), not runner.fetches_first_word
    for word in remaining:
        option, equals, value = word.partition("=")
        if not word.startswith("-"):
            yield from () if is_named else (word,)
            return
        if option in (*runner.package_options, *runner.extra_options):
            is_named |= option in runner.package_options
            yield value if equals else next(remaining, "")
        elif word in runner.value_options:
            next(remaining, "")


def image_run_by(words: Sequence[str]) -> Fetch | None:
    if program_of(words[0]) not in ("docker", "podman", "nerdctl") or "run" not in words[1:3]:
        return None
    remaining = iter(words[words.index("run") + 1 :])
    for word in remaining:
        if not word.startswith("-"):
            return image_named(word)
        if "=" not in word and not _CONTAINER_SWITCHES.fullmatch(word):
            next(remaining, "")
    return None


def image_named(name: str) -> Fetch:
    return Fetch(name, _DIGEST.fullmatch(name) is not None)
