"""The small script that is installed in place of a sandboxed one, and hands the call to `reconcile run`.

It calls the installation that made it, since an agent's shell may reset PATH. Where that is absent, as in a home that
a container mounts, it looks on PATH. Names appear only as quoted literals. `run` is told the stand-in's own place in
a variable. From that it works out the home that holds it, so only a stand-in on another target names the home.
"""

import json
import posixpath
import re
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from reconciler.model.tree import File

Language = Literal["shell", "python", "javascript"]

PLACE_VARIABLE = "RECONCILE_STAND_IN"

_BY_SUFFIX: dict[str, Language] = {
    **dict.fromkeys((".sh", ".bash", ".zsh", ".ksh", ".command"), "shell"),
    **dict.fromkeys((".py", ".pyw"), "python"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "javascript"),
}
_BY_PROGRAM: dict[str, Language] = {
    **dict.fromkeys(("sh", "bash", "dash", "ash", "zsh", "ksh"), "shell"),
    **dict.fromkeys(("python", "pypy", "uv"), "python"),
    **dict.fromkeys(("node", "nodejs"), "javascript"),
}
_ABOUT = "A stand-in from hermes-reconciler. The real script is in the vault, and runs only in a container."
_MISSING = "error: this script is sandboxed and runs through reconcile, which has moved and is not on PATH. Apply again"

_SHELL = """\
#!/bin/sh
# {about}
if [ "${{BASH_SOURCE:-$0}}" != "$0" ]; then
    echo "error: this script is sandboxed: it can be run, and not sourced on the host" >&2
    return 1
fi
export {variable}="$0"
if [ -x {program} ]; then
    exec {command} run {words} "$@"
elif command -v reconcile >/dev/null 2>&1; then
    exec reconcile run {words} "$@"
fi
echo "{missing}" >&2
exit 127
"""

# `os` and `sys` are loaded before any script is, so no neighbouring file can take their place.
_PYTHON = """\
#!/usr/bin/env python3
# {about}
import os
import sys

if __name__ != "__main__":
    raise ImportError("this module is sandboxed: it can be run as a script, and not imported on the host")
os.environ["{variable}"] = __file__
command = [{command}] if os.access({program}, os.X_OK) else ["reconcile"]
try:
    os.execvp(command[0], [*command, "run", {words}, *sys.argv[1:]])
except OSError:
    print("{missing}", file=sys.stderr)
    sys.exit(127)
"""

# A dynamic import is the one kind that both CommonJS and ES modules have.
_JAVASCRIPT = """\
#!/usr/bin/env node
// {about}
Promise.all([import("node:child_process"), import("node:fs")]).then(([{{ spawn }}, {{ existsSync }}]) => {{
  const env = {{ ...process.env, {variable}: process.argv[1] }};
  const [program, ...options] = existsSync({program}) ? [{command}] : ["reconcile"];
  const words = [...options, "run", {words}, ...process.argv.slice(2)];
  const child = spawn(program, words, {{ env, stdio: "inherit" }});
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? 1));
  child.on("error", () => {{
    console.error("{missing}");
    process.exit(127);
  }});
}});
"""

_FORMS: dict[Language, tuple[str, Callable[[str], str], str]] = {
    "shell": (_SHELL, shlex.quote, " "),
    "python": (_PYTHON, ascii, ", "),
    "javascript": (_JAVASCRIPT, json.dumps, ", "),
}


def shebang_of(file: File) -> list[str]:
    """The interpreter's bare name and its options, or nothing."""
    line = file.data[:256].removeprefix(b"\xef\xbb\xbf").partition(b"\n")[0]
    words = line[2:].decode("utf-8", "replace").replace("\0", " ").split() if line.startswith(b"#!") else []
    if words and posixpath.basename(words[0]) == "env":
        del words[0]
        while words and re.match(r"-|\w+=", words[0]):
            del words[0]
    return [posixpath.basename(words[0]), *words[1:]] if words else []


def language_of(file: File) -> Language | None:
    program = "".join(shebang_of(file)[:1]).rstrip("0123456789.")
    return _BY_SUFFIX.get(posixpath.splitext(file.path)[1].lower()) or _BY_PROGRAM.get(program)


def stand_in(
    name: str, file: File, home: Path | None, readable_ending: str | None, command: Sequence[str]
) -> File | None:
    """None for code of another kind, and for `__init__.py`, which would break `python -m`."""
    language = language_of(file)
    if language is None or posixpath.basename(file.path) == "__init__.py":
        return None
    form, quote, separator = _FORMS[language]
    options = ["--home", str(home)] if home else []
    script = f"./{file.path}" if file.path.startswith("-") else file.path  # or it could be taken for an option
    about = f"{_ABOUT} To read it, add {readable_ending} to this file's name." if readable_ending else _ABOUT
    text = form.format(
        about=about,
        missing=_MISSING,
        variable=PLACE_VARIABLE,
        program=quote(command[0]),
        command=separator.join(map(quote, command)),
        words=separator.join(map(quote, [*options, name, script])),
    )
    return file._replace(data=text.encode("utf-8", "surrogateescape"))
