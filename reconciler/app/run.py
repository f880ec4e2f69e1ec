"""`run`: one of a skill's scripts, in a container and nowhere else."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.app.inject import injected_copy
from reconciler.dispatch.admission import admit, damaged
from reconciler.dispatch.launch import launch_of, script_in
from reconciler.dispatch.sandbox import Ending, Streams, run_sandboxed
from reconciler.hermes.home import Home
from reconciler.host import ad_hoc
from reconciler.host.recovery import current_inventory
from reconciler.host.targets import recorded_targets
from reconciler.host.vault import Vault
from reconciler.kinds.skill.stand_ins import PLACE_VARIABLE
from reconciler.model.spec import SandboxLimits


class Run(NamedTuple):
    ending: Ending
    limits: SandboxLimits


def run(
    name: str,
    script: str,
    arguments: Sequence[str],
    streams: Streams,
    *,
    state: str | Path | None = None,
    ref: str | None = None,
    home_folder: Path | str | None = None,
) -> Run:
    stand_in = os.environ.get(PLACE_VARIABLE, "")
    home = Home.locate(home_folder or _home_of(stand_in))
    rules = load_rules(state, ref, home, offline=True)
    skill = admit(name, rules, Path(stand_in) if stand_in else None)
    file = script_in(skill, script)
    vaulted = Vault(home.store).verified_path(skill.record.digest)
    if vaulted is None:
        raise damaged(skill.record, installed=skill.installed)
    aliases = (skill.target.skills / skill.record.folder, injected_copy(home, name))
    targets = recorded_targets(home.store, current_inventory(home.store)).values()
    launch, limits = launch_of(skill, file, arguments, vaulted, targets, aliases), rules.desired.policy.sandbox
    return Run(run_sandboxed(launch, limits, streams), limits)


def _home_of(stand_in: str) -> Path | None:
    """The outermost home that holds a stand-in: an inner one could be made of a skill's own files."""
    if not stand_in:
        return None
    spellings = (Path(os.path.abspath(stand_in)), Path(os.path.realpath(stand_in)))
    around = [folder for path in spellings for folder in reversed(path.parents)]
    for home in (Home.locate(), *map(Home, around)):
        holds = any(spellings[1].is_relative_to(part.resolve()) for part in (home.skills, home.ours))
        if holds and (home.store.inventory_file.is_file() or (home.ours / ad_hoc.FILE).is_file()):
            return home.root
    return None
