"""What a catalogue says of one skill."""

from typing import NamedTuple

from reconciler.model.frontmatter import parse_frontmatter

DESCRIPTION_CHARACTERS = 4_000
_BODY_CHARACTERS = 40_000
MOST_TAGS = 50


class Entry(NamedTuple):
    name: str
    description: str = ""
    tags: tuple[str, ...] = ()
    digest: str = ""  # empty where the content is unknown
    path: str = ""  # only where copies of the name differ
    repo: str = ""  # what a snapshot claims; it decides no tier
    body: str = ""  # searched, and not kept


def describe(name: str, skill_file: bytes, digest: str = "") -> Entry:
    """The entry for a SKILL.md. `name` serves when the file gives none."""
    found = parse_frontmatter(skill_file)
    description = found.description[:DESCRIPTION_CHARACTERS]
    return Entry(found.name or name, description, found.tags[:MOST_TAGS], digest, body=found.body[:_BODY_CHARACTERS])
