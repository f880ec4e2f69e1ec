"""The kinds whose content meets the gate, and what their full names stand for."""

from collections.abc import Sequence
from typing import NamedTuple

from reconciler.model.address import CRON_JOB, MCP_SERVER, PERSONA, PLUGIN, SKILL, full_name
from reconciler.model.errors import did_you_mean


class GatedKind(NamedTuple):
    section: str  # of the desired state and of the lock
    noun: str
    main_file: str  # of its tree
    needs_approval: bool = False  # whatever its tier and its verdict, since it runs with the agent's rights


GATED = {
    SKILL: GatedKind("skills", "skill", "SKILL.md"),
    PLUGIN: GatedKind("plugins", "plugin", "__init__.py", needs_approval=True),
    MCP_SERVER: GatedKind("mcp_servers", "MCP server", "server.json", needs_approval=True),
    CRON_JOB: GatedKind("cron_jobs", "cron job", "job.json"),
    PERSONA: GatedKind("personas", "persona", "SOUL.md"),
}


def split_name(name: str) -> tuple[str, str]:
    """The kind and the bare name. A skill's own name may hold a slash."""
    kind, slash, bare = name.partition("/")
    return (kind, bare) if slash and kind in GATED else (SKILL, name)


def kind_of(name: str) -> str:
    return split_name(name)[0]


def bare_name(name: str) -> str:
    return split_name(name)[1]


def usual_spelling(name: str) -> str:
    """`skill/gcloud` is `gcloud`."""
    return full_name(*split_name(name))


def entry_path(name: str) -> tuple[str, str]:
    """The section that declares it, and its key there."""
    kind, bare = split_name(name)
    return GATED[kind].section, bare


def main_file_of(name: str) -> str:
    return GATED[kind_of(name)].main_file


def titled(name: str) -> str:
    """For a message: `plugin 'tracker'`."""
    kind, bare = split_name(name)
    return f"{GATED[kind].noun} '{bare}'"


def name_question(word: str, names: Sequence[str]) -> str:
    """A remedy for a name that matches nothing: its namesake of another kind, or else the closest name."""
    for name in names:
        if bare_name(name).lower() == bare_name(word).lower():
            return f"Did you mean '{name}'?"
    return did_you_mean(word, names)
