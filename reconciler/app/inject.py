"""`inject`: handing admitted skills to a coding harness."""

import os
import shlex
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.dispatch.admission import Admitted, admit, damaged
from reconciler.dispatch.injecting.briefing import Briefing, InjectedSkill
from reconciler.dispatch.injecting.claude_rules import fits_a_rule
from reconciler.dispatch.injecting.harnesses import HARNESSES, Handover
from reconciler.dispatch.rules import Rules
from reconciler.dispatch.running.launch import run_prefix, scripts_of
from reconciler.hermes.home import Home
from reconciler.host.inventory import store_lock
from reconciler.host.ledger import LedgerEntry, append_to_ledger
from reconciler.host.vault import Vault
from reconciler.kinds.skill.projection import project
from reconciler.model.errors import InputError, ReconcilerError, RefusedError, did_you_mean
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.names import folder_name
from reconciler.model.text import listed
from reconciler.storage.cache import key_of
from reconciler.storage.files import write_atomically
from reconciler.storage.folders import delete, scan, write_tree

_TEXT_SECONDS = 7 * 24 * 3600  # for which a harness can still read the file that it was given


class Injection(NamedTuple):
    engine: str
    skill: Admitted  # the first
    folder: Path  # what ${HERMES_SKILL_DIR} became in it
    handover: Handover
    skills: Sequence[InjectedSkill] = ()
    warnings: Sequence[str] = ()


def inject(
    name: str | Sequence[str],
    engine: str | None = None,
    *,
    state: str | Path | None = None,
    ref: str | None = None,
    home_folder: Path | str | None = None,
    task: str | None = None,
) -> Injection:
    """One skill or several, and of several all or none."""
    names = [name] if isinstance(name, str) else list(dict.fromkeys(name))
    if not names:
        raise InputError("usage", "no skill is named", "Name an installed or vetted skill.")
    home = Home.locate(home_folder)
    rules = load_rules(state, ref, home, offline=True)
    engine = engine or rules.desired.policy.default_engine
    if engine not in HARNESSES:
        remedy = did_you_mean(engine, HARNESSES, f"The engines are {', '.join(HARNESSES)}.")
        raise InputError("usage", f"there is no engine '{engine}'", remedy)
    skills = [
        InjectedSkill(skill=skill, folder=_folder_for(skill, home), run_words=_run_words(skill, home))
        for skill in _admit_all(names, rules)
    ]
    keep = partial(_keep, injected_copy(home, names[0]).with_name("texts"))
    handover = HARNESSES[engine](Briefing(skills=skills, task=task, home=home.root), keep)
    warnings = [*(each.skill.warning for each in skills), *handover.warnings]
    for each in skills:
        digest = each.skill.record.digest
        entry = LedgerEntry(
            action="inject", name=each.name, digest=digest, task=task, outcome="injected", detail=engine
        )
        warnings.append(append_to_ledger(home.store, entry))
    return Injection(
        engine=engine,
        skill=skills[0].skill,
        folder=skills[0].folder,
        handover=handover,
        skills=skills,
        warnings=list(dict.fromkeys(filter(None, warnings))),
    )


def injected_copy(home: Home, name: str) -> Path:
    """Where a sandboxed skill that is not installed intact has its text and stand-ins."""
    folder = home.injected / folder_name(name)
    if folder.name != name:
        folder /= key_of(name)[:8]  # an ad hoc `Release Notes` may be held beside `release-notes`
    return folder / "skill"


def _folder_for(skill: Admitted, home: Home) -> Path:
    """A verified directory of the skill. A harness is never pointed at sandboxed code."""
    record = skill.record
    if skill.installed and scan(installed := skill.target.skills / record.folder) == record.files:
        return installed
    if record.sandbox is None:
        if vaulted := Vault(home.store).verified_path(record.digest):
            return vaulted
        raise damaged(record, installed=skill.installed)
    copy = injected_copy(home, record.name)
    if scan(copy) != record.files:
        with store_lock(home.store):
            staged = copy.with_name("staged")
            delete(staged)
            staged.parent.mkdir(parents=True, exist_ok=True)
            write_tree(staged, project(record, skill.tree, skill.target))
            delete(copy)
            os.rename(staged, copy)
    return copy


def _admit_all(names: Sequence[str], rules: Rules) -> list[Admitted]:
    """Raises the faults of all of them at once."""
    admitted, errors = [], []
    for name in names:
        try:
            admitted.append(_for_this_platform(admit(name, rules)))
        except ReconcilerError as error:
            errors.append(error)
    if errors:
        raise type(errors[0]).of(dict.fromkeys(fault for error in errors for fault in error.faults))
    return admitted


def _for_this_platform(skill: Admitted) -> Admitted:
    if skill.runs_here:
        return skill
    message = f"'{skill.record.name}' is only for {listed(frontmatter_of(skill.tree).platforms)}"
    raise RefusedError("blocked", message, "Use another skill, or a host with one of its platforms.")


def _run_words(skill: Admitted, home: Home) -> list[str]:
    """A name that no permission rule can hold goes into a launcher, whose path a rule can."""
    if skill.record.sandbox is None or not scripts_of(skill.tree):
        return []
    words = run_prefix(skill.record.name, home.root)
    launcher = injected_copy(home, skill.record.name).with_name("run")
    if fits_a_rule(words) or not fits_a_rule([str(launcher)]):
        return words
    write_atomically(launcher, os.fsencode(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n'), mode=0o777)
    return [str(launcher)]


def _keep(folder: Path, text: str, suffix: str) -> Path:
    """Named by its content, so that no other task replaces it while a harness starts. It may hold the task."""
    file = folder / f"{key_of(text)[:16]}{suffix}"
    write_atomically(file, text.encode("utf-8", "surrogateescape"), mode=0o600)
    for other in folder.iterdir():
        with suppress(FileNotFoundError):
            if other.stat().st_mtime < time.time() - _TEXT_SECONDS:
                other.unlink()
    return file
