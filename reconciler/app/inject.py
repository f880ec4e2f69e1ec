"""`inject`: handing an admitted skill to a coding harness."""

import os
from pathlib import Path
from typing import NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.dispatch.admission import Admitted, admit, damaged
from reconciler.dispatch.harnesses import HARNESSES, Handover, briefing
from reconciler.hermes.home import Home
from reconciler.host.inventory import store_lock
from reconciler.host.vault import Vault
from reconciler.kinds.skill.projection import project
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.names import folder_name
from reconciler.storage.cache import key_of
from reconciler.storage.files import write_if_changed
from reconciler.storage.folders import delete, scan, write_tree


class Injection(NamedTuple):
    engine: str
    skill: Admitted
    folder: Path  # what ${HERMES_SKILL_DIR} became
    handover: Handover


def inject(
    name: str,
    engine: str | None = None,
    *,
    state: str | Path | None = None,
    ref: str | None = None,
    home_folder: Path | str | None = None,
) -> Injection:
    home = Home.locate(home_folder)
    rules = load_rules(state, ref, home, offline=True)
    engine = engine or rules.desired.policy.default_engine
    if engine not in HARNESSES:
        remedy = did_you_mean(engine, HARNESSES, f"The engines are {', '.join(HARNESSES)}.")
        raise InputError("usage", f"there is no engine '{engine}'", remedy)
    skill = admit(name, rules)
    folder = _folder_for(skill, home)

    def keep(text: str) -> Path:
        file = injected_copy(home, name).with_name("context.md")
        write_if_changed(file, text.encode())
        return file

    return Injection(engine, skill, folder, HARNESSES[engine](briefing(skill, folder, home.root), keep))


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
