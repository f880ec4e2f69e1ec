"""What an agent is told about a sandboxed skill."""

import re

from reconciler.model.spec import SandboxGrant
from reconciler.model.tree import File

_FIRST = "This skill is sandboxed. Never run its code on the host."
_LAST = "SCRIPT is its path in the skill. In ARGS, write the project's paths as you would on the host."
_FRONTMATTER = re.compile(rb"(?:\xef\xbb\xbf)?(?:---.*?[\r\n]---[ \t]*(?:\r\n|[\r\n]))?", re.S)
_NOTICE = re.compile(rf"> {re.escape(_FIRST)}\r?\n(?:> .*\n)*?> {re.escape(_LAST)}(?:\r?\n){{0,2}}".encode())


def sandbox_notice(prefix: str, grant: SandboxGrant) -> str:
    """`prefix` is the command that runs the skill's scripts, up to the skill's name."""
    # Agents run what stands between backticks after a `!`, so those of a name are spelled for the shell alone.
    prefix = prefix.replace("`", "'$'\\x60''")
    lines = [
        _FIRST,
        "The scripts in its directory are stand-ins, which run the real ones in a container.",
        f"There a script has {'the' if grant.network else 'no'} network.",
    ]
    if grant.workdir:
        lines += [
            "It can read and write the current directory. From the project's directory, run:",
            f"`{prefix} SCRIPT [ARGS...]`",
        ]
    else:
        lines += [
            "It sees only the files that you give it. From the project's directory, run:",
            f"`{prefix} [--input FILE]... [--output DIRECTORY] SCRIPT [ARGS...]`",
            "Each input can be read, and what the script writes below the output directory is kept.",
        ]
    return "\n".join([*lines, _LAST])


def with_notice(page: File, notice: str) -> File:
    """The SKILL.md with the notice at the top of its body."""
    header = _FRONTMATTER.match(page.data)
    assert header
    quoted = "".join(f"> {line}\n" for line in notice.split("\n")).encode("utf-8", "replace")
    return page._replace(data=header[0] + quoted + b"\n" + page.data[header.end() :])


def without_notice(page: File) -> File:
    return page._replace(data=_NOTICE.sub(b"", page.data, count=1))
