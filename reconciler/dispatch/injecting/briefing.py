"""The text that tells an agent of its skills."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.dispatch.admission import Admitted
from reconciler.dispatch.injecting.placeholders import expanded
from reconciler.dispatch.running.launch import scripts_of
from reconciler.kinds.skill.notice import sandbox_notice
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.text import printable, some

LISTED_SCRIPTS = 30


class InjectedSkill(NamedTuple):
    skill: Admitted
    folder: Path  # verified, and with stand-ins if the skill is sandboxed
    run_words: Sequence[str]  # how the agent calls its scripts; none unless it is sandboxed

    @property
    def name(self) -> str:
        return self.skill.record.name

    @property
    def sandboxed(self) -> bool:
        return self.skill.record.sandbox is not None


class Briefing(NamedTuple):
    skills: Sequence[InjectedSkill]
    task: str | None
    home: Path

    @property
    def text(self) -> str:
        text = "\n\n".join(_text_of(skill, self.task) for skill in self.skills)
        # Neither a NUL nor a lone surrogate can be in an argument.
        return text.replace("\0", "\ufffd").encode("utf-8", "replace").decode() + "\n"


def _text_of(injected: InjectedSkill, task: str | None) -> str:
    skill, frontmatter = injected.skill, frontmatter_of(injected.skill.tree)
    parts = [
        f"# Skill: {injected.name}",
        frontmatter.description,
        f"This skill's files are in {injected.folder}, where its relative paths start.",
        _sandbox_text(injected),
        _config_text(skill.config),
        expanded(frontmatter.body, skill.record, str(injected.folder), task).strip(),
    ]
    return "\n\n".join(filter(None, parts))


def _sandbox_text(injected: InjectedSkill) -> str:
    grant, scripts = injected.skill.record.sandbox, scripts_of(injected.skill.tree)
    if grant is None:
        return ""
    if not scripts:
        return "This skill is sandboxed. Never run its code on the host."
    lines = [
        sandbox_notice(shlex.join(injected.run_words), grant),
        "Start the command exactly as it is written here: another spelling may be denied.",
        f"Its scripts: {printable(some([shlex.quote(script) for script in scripts], LISTED_SCRIPTS))}",
    ]
    return "\n".join(lines)


def _config_text(config: Mapping[str, str]) -> str:
    """Hermes also expands variables, by which a skill's default could put any secret before the model."""
    lines = [f"- {printable(key)} = {os.path.expanduser(printable(value))}" for key, value in config.items()]
    return "\n".join(["Its settings on this host:", *lines]) if lines else ""
