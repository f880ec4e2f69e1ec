"""What an agent is told about a sandboxed skill."""

from reconciler.model.spec import SandboxGrant


def sandbox_notice(prefix: str, grant: SandboxGrant) -> str:
    """`prefix` is the command that runs the skill's scripts, up to the skill's name."""
    lines = [
        "This skill is sandboxed. Never run its code on the host.",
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
    lines.append("SCRIPT is its path in the skill. In ARGS, write the project's paths as you would on the host.")
    return "\n".join(lines)
