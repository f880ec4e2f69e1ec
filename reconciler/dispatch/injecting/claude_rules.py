"""Claude Code's permission rules for injected skills. Text that a rule cannot hold literally never gets into one."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.injecting.briefing import LISTED_SCRIPTS, Briefing, InjectedSkill
from reconciler.dispatch.injecting.grants import FILE_TOOLS, RULE, Grants, declared_grants
from reconciler.dispatch.injecting.placeholders import below_own_folder, expanded
from reconciler.dispatch.running.launch import scripts_of
from reconciler.dispatch.running.private import PrivateFolders
from reconciler.kinds.skill.stand_ins import Language, language_of
from reconciler.model.own_command import own_command
from reconciler.storage.files import real

# `*` is a wildcard, a bracket ends the rule, a run of spaces matches one, and nested quotes match nothing.
_NOT_LITERAL = re.compile(r"[*()\\'`]|  ")
_NOT_A_PATH = re.compile(r"[*?()\\]")
_GLOB_BRACKET = re.compile(r"[][]")
_PLAIN_WORDS = re.compile(r"[\w./#@=+-]+( [\w./#@=+-]+)*")
_INTERPRETERS: Mapping[Language, Sequence[str]] = {
    "shell": ("bash", "sh"),
    "python": ("python3", "python"),
    "javascript": ("node",),
}


class ClaudeRules(NamedTuple):
    grants: Mapping[str, Grants]  # by skill
    denied: Sequence[str]
    warnings: Sequence[str]

    @property
    def allowed(self) -> list[str]:
        return list(dict.fromkeys(rule for grants in self.grants.values() for rule in grants.granted))


def claude_rules(briefing: Briefing) -> ClaudeRules:
    """A session has one set of rules, which any skill's text can use. So one sandboxed skill confines them all."""
    confined = any(skill.sandboxed for skill in briefing.skills)
    grants, warnings = {}, []
    for skill in briefing.skills:
        reading, running = _reading_rules(skill.folder), _running_rules(skill)
        declared = _declared_rules(skill, briefing.task, confined=confined)
        grants[skill.name] = declared._replace(granted=list(dict.fromkeys([*declared.granted, *reading, *running])))
        if not reading:
            warnings.append(_unspellable(f"read {skill.folder}"))
        if skill.run_words and not fits_a_rule(skill.run_words):
            warnings.append(_unspellable(f"run {shlex.join(skill.run_words)}"))
        if confined and not skill.sandboxed and declared != _declared_rules(skill, briefing.task, confined=False):
            warnings.append(
                f"'{skill.name}' shares its permissions with a sandboxed skill, and is confined as that one is. "
                "Inject it without that skill to give it the tools that it declares."
            )
    return ClaudeRules(grants=grants, denied=_guards(briefing) if confined else [], warnings=warnings)


def fits_a_rule(words: Sequence[str]) -> bool:
    """Whether a rule can match this command and no other."""
    return all(word.isprintable() and not _NOT_LITERAL.search(word) for word in words)


def _unspellable(action: str) -> str:
    return (
        f"Claude Code will ask before it may {action}, since no permission rule can hold that path. "
        "Keep the home and this program in paths without quotes, parentheses or wildcards."
    )


def _declared_rules(skill: InjectedSkill, task: str | None, *, confined: bool) -> Grants:
    declared = declared_grants(skill.skill.tree, sandboxed=confined)
    filled = {rule: _filled(rule, skill, task) for rule in declared.granted}
    return Grants(
        granted=[rule for rule in filled.values() if rule],
        withheld=[*declared.withheld, *(rule for rule, result in filled.items() if not result)],
    )


def _filled(rule: str, skill: InjectedSkill, task: str | None) -> str | None:
    """The rule with its placeholders expanded, unless a value would be more than literal text there."""
    unfit = "\0"  # no rule may hold it
    tool, _, scope = rule.partition("(")
    if tool in FILE_TOOLS and below_own_folder(scope) is not None:
        folder = _path_pattern(skill.folder) or unfit
    else:
        folder = str(skill.folder) if fits_a_rule([str(skill.folder)]) else unfit

    def spell(words: str) -> str:
        return words if _PLAIN_WORDS.fullmatch(words) and ".." not in words else unfit

    filled = expanded(rule, skill.skill.record, folder, task, spell)
    return filled if RULE.fullmatch(filled) else None


def _path_pattern(path: Path) -> str | None:
    """One slash would mean the project's root."""
    if _NOT_A_PATH.search(str(path)) or not str(path).isprintable():
        return None
    return "/" + _GLOB_BRACKET.sub(r"\\\g<0>", str(path))


def _reading_rules(folder: Path) -> list[str]:
    """Behind a link, Claude Code wants a rule for each spelling."""
    patterns = [_path_pattern(path) for path in (folder, real(folder))]
    return [f"Read({pattern}/**)" for pattern in patterns] if all(patterns) else []


def _running_rules(skill: InjectedSkill) -> list[str]:
    if not skill.run_words:
        return []
    commands = [skill.run_words, *_stand_in_commands(skill)]
    return [f"Bash({shlex.join(words)} *)" for words in commands if fits_a_rule(words)]


def _stand_in_commands(skill: InjectedSkill) -> Iterator[Sequence[str]]:
    """By whole path only: a relative one could be the project's own script."""
    for script in scripts_of(skill.skill.tree)[:LISTED_SCRIPTS]:
        file, path = skill.skill.tree.get(script), skill.folder / script
        language = language_of(file) if file else None
        if language and path.is_file():
            yield from ([interpreter, str(path)] for interpreter in _INTERPRETERS[language])
            if os.access(path, os.X_OK):
                yield [str(path)]


def _guards(briefing: Briefing) -> list[str]:
    """Secrets, and what the permitted commands run on the host, stay closed even where the project holds them."""
    folders = [briefing.home, Path(own_command()[0]).parent]
    folders += [skill.folder for skill in briefing.skills if skill.sandboxed]
    folders += PrivateFolders.of([skill.skill.target for skill in briefing.skills]).whole
    spellings = {spelling for folder in folders for spelling in (folder, real(folder))}
    outermost = sorted(folder for folder in spellings if spellings.isdisjoint(folder.parents))
    return [f"Edit(/{_loose_pattern(folder)}/**)" for folder in outermost]


def _loose_pattern(path: Path) -> str:
    """For a denial, which may safely match too much."""
    return "".join(
        "*" if character in "()[]\\" or not character.isprintable() else character for character in str(path)
    )
