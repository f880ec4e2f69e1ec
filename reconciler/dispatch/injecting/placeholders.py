"""What agents substitute in a skill as they load it. A skill written for one agent may be injected into another."""

import posixpath
import re
import shlex
from collections.abc import Callable

from reconciler.model.inventory import Installed

_NO_TASK = "<the task>"

_PLACEHOLDER = re.compile(
    r"""(?P<folder> \$\{(?:HERMES|CLAUDE)_SKILL_DIR\} | \$(?:HERMES|CLAUDE)_SKILL_DIR\b | \{baseDir\} )
      | (?P<plugin> \$\{CLAUDE_PLUGIN_ROOT\} | \$CLAUDE_PLUGIN_ROOT\b ) (?P<below> /skills/(?P<skill>[\w.-]*\w) )?
      | (?P<project> \$\{CLAUDE_PROJECT_DIR\} | \$CLAUDE_PROJECT_DIR\b )
      | (?: \$\{ARGUMENTS\} | \$ARGUMENTS\b (?:\[(?P<position>[0-9]{1,3})\])? )""",
    re.VERBOSE,
)


def expanded(text: str, record: Installed, folder: str, task: str | None, spell: Callable[[str], str] = str) -> str:
    """In one pass, so that no value is taken for a placeholder. `spell` is given what is taken from the task."""

    def value(found: re.Match[str]) -> str:
        if found["folder"]:
            return folder
        if found["plugin"]:
            # A plugin keeps the skill in skills/NAME, and nothing else of the plugin is here.
            is_own = found["skill"] in (record.name, record.pin and posixpath.basename(record.pin.path))
            return folder if is_own else folder + (found["below"] or "")
        if found["project"]:
            return "."
        if not task:
            return spell(_NO_TASK)
        if found["position"] is None:
            return spell(task)
        words, position = _words(task), int(found["position"])
        return spell(words[position] if position < len(words) else found[0])

    return _PLACEHOLDER.sub(value, text)


def below_own_folder(path: str) -> str | None:
    """The rest of a path that starts with a placeholder for the skill's directory."""
    found = _PLACEHOLDER.match(path)
    if found and (found["folder"] or found["plugin"]) and path[found.end() :].startswith("/"):
        return path[found.end() + 1 :]
    return None


def _words(task: str) -> list[str]:
    try:
        return shlex.split(task)
    except ValueError:  # an apostrophe, in prose
        return task.split()
