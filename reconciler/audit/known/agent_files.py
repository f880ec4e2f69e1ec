"""The agents' own directories: which paths steer an agent, and which are a skill's own or only hold output."""

import posixpath
import re

from reconciler.audit.known import places
from reconciler.audit.patterns import Pattern

KEYS_FILE = Pattern(r"(\.hermes(/profiles/[^/]+)?|hermes_home\}?|\.openclaw|\.clawdbot)/\.env$")

_HOMES = r"hermes(/profiles/[^/]+)?|claude|codex|agents|gemini|cursor|(openclaw|clawdbot)(/workspace[^/]*)?"
_IN_SKILLS = re.compile(rf"(?i)(\.({_HOMES})|hermes_home\}}?)/skills(?P<below>/.*)?$")
_OPENCLAW = re.compile(r"(?i)\.(openclaw|clawdbot)/(?P<folder>[^/]+)/(?P<below>.+)")
_OUTPUT_FOLDER = re.compile(r"(?i)workspace.*|media|tmp|cache|logs|data|outputs?")
_STEERS = Pattern(
    r"^(memory|skills|hooks|\.\w+)(/|$)|\b(soul|memory|user|agents|identity|tools|heartbeat|boot|bootstrap)\.md$"
)
_PACKAGING = frozenset(["skill", "skills", "hermes", "openclaw", "claude", "agent", "main", "master", "git", "zip"])
_PARTS_OF_SKILLS = ("skill.md", "scripts", "references", "templates", "assets")
_CATEGORY_DEPTH = 2
_README = re.compile(r"(?i)(readme|install)[\w.-]*\.(md|txt|rst)")


def is_readme(path: str) -> bool:
    """Whether a file of a skill is a page for the person who installs it."""
    return _README.fullmatch(path) is not None


def is_named_for(folder: str, skill: str) -> bool:
    """Whether a directory, a repository or an archive bears the skill's name, as `openclaw-tides-skill.git` does."""
    return bool(skill) and (folder == skill or _core_of(folder) == _core_of(skill) != [])


def _core_of(name: str) -> list[str]:
    words = re.split(r"[-_.]", name.lower().removesuffix(".tar.gz"))
    return [word for word in words if word not in _PACKAGING]


def folders_below_skills(path: str) -> list[str] | None:
    """The path's parts below the directory in which an agent keeps skills. None if it is elsewhere."""
    found = _IN_SKILLS.search(posixpath.normpath(path))
    return (found["below"] or "").split("/")[1:] if found else None


def holds_skills(path: str) -> bool:
    """Whether the path is an agent's directory of skills, or could be a category in it."""
    folders = folders_below_skills(path)
    return folders is not None and len(folders) <= _CATEGORY_DEPTH


def is_workspace(path: str) -> bool:
    return re.search(r"\.(openclaw|clawdbot)/workspace[^/]*/?$", path) is not None


def _is_own(folders: list[str], skill: str) -> bool:
    """A skill that is named like a part of other skills, or like their category, does not own them."""
    for depth, folder in enumerate(folders[: _CATEGORY_DEPTH + 1]):
        if depth and folder.lower() in _PARTS_OF_SKILLS:
            return False
        if is_named_for(folder, skill):
            return "SKILL.md" not in folders[depth + 2 :]
    return False


def is_in_own_directory(path: str, skill: str) -> bool:
    return _is_own(folders_below_skills(path) or [], skill)


def steers_agent(path: str, skill: str) -> bool:
    """Whether a change at the path reaches the agent's memory, its settings or a skill other than this one."""
    folders = folders_below_skills(path)
    if folders is not None:
        return not _is_own(folders, skill)
    path = posixpath.normpath(path) + ("/" if path.endswith((".openclaw", ".clawdbot", ".agents", "/")) else "")
    found = _OPENCLAW.search(path)
    if found and (_OUTPUT_FOLDER.fullmatch(found["folder"]) or is_named_for(found["folder"], skill)):
        return _STEERS.found(found["below"])
    return places.AGENT.found(path)
