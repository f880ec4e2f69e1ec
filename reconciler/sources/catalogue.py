"""What a catalogue says of one skill or MCP server."""

from typing import NamedTuple

from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import InputError
from reconciler.model.frontmatter import Frontmatter, parse_frontmatter
from reconciler.model.spec import Index

MCP_REGISTRY = "mcp-registry"  # the type of the indexes that list servers
DEPRECATED = "deprecated"

DESCRIPTION_CHARACTERS = 4_000
_BODY_CHARACTERS = 8_000  # what follows adds more noise than it finds
MOST_TAGS = 50


class Entry(NamedTuple):
    name: str
    description: str = ""
    tags: tuple[str, ...] = ()
    digest: str = ""  # empty where the content is unknown
    path: str = ""  # only where copies of the name differ
    repo: str = ""  # what a snapshot claims; it decides no tier
    body: str = ""  # searched, and not kept
    version: str = ""  # of a server
    status: str = ""  # of a server, in its registry's word
    short_name: str = ""  # searched in place of a name that also says where it is hosted

    @property
    def searched_name(self) -> str:
        return self.short_name or self.name


def kind_in(index: Index) -> str:
    """The kind of resource that an index lists."""
    return MCP_SERVER if index.type == MCP_REGISTRY else SKILL


def has_no_skills(registry: str) -> InputError:
    remedy = "Use an index of skills. To find a server: reconcile discover --kind mcp_server WORDS..."
    return InputError("no_skills", f"{registry} is an MCP registry, and no skill installs from it", remedy)


def describe(name: str, skill_file: bytes, digest: str = "") -> Entry:
    """The entry for a SKILL.md. `name` serves when the file gives none."""
    return entry_from(name, parse_frontmatter(skill_file), digest)


def entry_from(name: str, found: Frontmatter, digest: str) -> Entry:
    description = found.description[:DESCRIPTION_CHARACTERS]
    return Entry(found.name or name, description, found.tags[:MOST_TAGS], digest, body=found.body[:_BODY_CHARACTERS])
