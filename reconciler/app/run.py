"""`run`: one of a skill's scripts, in a container and nowhere else."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.app.inject import injected_copy
from reconciler.dispatch.admission import Admitted, admit, damaged
from reconciler.dispatch.running.arguments import Argument
from reconciler.dispatch.running.handed_files import HandedFiles, checked
from reconciler.dispatch.running.launch import Launch, launch_of, run_prefix, script_in
from reconciler.dispatch.running.outside import Complaints, Outside, outside_of
from reconciler.dispatch.running.private import PrivateFolders
from reconciler.dispatch.running.sandbox import Ending, Streams, run_sandboxed
from reconciler.dispatch.running.staging import Outputs
from reconciler.dispatch.running.view import Call, View, view_for
from reconciler.dispatch.running.work_folder import work_folder
from reconciler.hermes.home import Home
from reconciler.host import ad_hoc
from reconciler.host.ledger import LedgerEntry, append_to_ledger
from reconciler.host.recovery import current_inventory
from reconciler.host.targets import recorded_targets
from reconciler.host.vault import Vault
from reconciler.kinds.skill.stand_ins import PLACE_VARIABLE
from reconciler.model.spec import SandboxGrant, SandboxLimits
from reconciler.model.tree import Tree
from reconciler.storage.files import current_directory

_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_UTF8 = "an argument is not UTF-8, and a container engine changes such text. If it names a file, rename that"


class Run(NamedTuple):
    ending: Ending
    limits: SandboxLimits
    outputs: Outputs = Outputs()
    outside: Outside | None = None  # given when files outside the sandbox may be why it did not work
    warnings: Sequence[str] = ()
    prefix: Sequence[str] = ()  # how it was called, up to the skill's name

    @property
    def code(self) -> int:
        """The script's own, or 1 if it succeeded and some of its output could not be kept."""
        return self.ending.code or int(bool(self.outputs.left_out))


def run(
    name: str,
    script: str,
    arguments: Sequence[str],
    streams: Streams,
    *,
    state: str | Path | None = None,
    ref: str | None = None,
    home_folder: Path | str | None = None,
    inputs: Sequence[Path] = (),
    output: Path | None = None,
    task: str | None = None,
    work_within: Path = Path("/"),
) -> Run:
    stand_in = os.environ.get(PLACE_VARIABLE, "")
    home = Home.locate(home_folder or _home_of(stand_in))
    rules = load_rules(state, ref, home, offline=True)
    skill = admit(name, rules, Path(stand_in) if stand_in else None)
    file, grant = script_in(skill, script), skill.record.sandbox or SandboxGrant()
    limits = rules.desired.policy.sandbox
    limits = limits._replace(image=grant.image or limits.image)
    private = PrivateFolders.of(recorded_targets(home.store, current_inventory(home.store)).values())
    current = current_directory()
    read = [Argument.read(word, current) for word in arguments]
    call = Call(
        current=current,
        arguments=read,
        handed=checked(HandedFiles(inputs, output), current, limits, private),
        work=work_folder(current, read, private, within=work_within) if grant.workdir else None,
        skill_folders=_folders_of(skill, home),
    )
    entry = LedgerEntry(action="run", name=name, digest=skill.record.digest, task=task, detail=file.path)
    known = home.saved_variables() | dict(os.environ) if grant.env else {}
    granted = {each: known[each] for each in grant.env if each in known}
    try:
        with view_for(call, private) as view:
            outcome = _run_in(view, launch_of(skill, file, view, granted), skill.tree, limits, streams)
    except BaseException:
        append_to_ledger(home.store, entry._replace(outcome="did not end"))
        raise
    unrecorded = append_to_ledger(home.store, entry._replace(outcome=f"exit {outcome.code}"))
    unset = [f"{each} is granted to '{name}', and is not set" for each in grant.env if each not in granted]
    warnings = [*unset, *outcome.warnings, *filter(None, [unrecorded])]
    return outcome._replace(prefix=run_prefix(name, home.root), warnings=warnings)


def _folders_of(skill: Admitted, home: Home) -> list[Path]:
    vaulted = Vault(home.store).verified_path(skill.record.digest)
    if vaulted is None:
        raise damaged(skill.record, installed=skill.installed)
    return [vaulted, skill.target.skills / skill.record.folder, injected_copy(home, skill.record.name)]


def _run_in(view: View, launch: Launch, tree: Tree, limits: SandboxLimits, streams: Streams) -> Run:
    complaints = Complaints(streams.stderr)
    ending = run_sandboxed(launch, limits, streams._replace(stderr=complaints.write))
    warnings = [_NOT_UTF8] if any(map(_SURROGATE.search, launch.command)) else []
    if ending.limit:
        if output := view.staging.handed.output:
            warnings.append(f"nothing that it wrote in {output} was kept, since it may be half done")
        return Run(ending, limits, warnings=warnings)
    failed = ending.code != 0
    outside = outside_of(view, tree, failed=failed)
    lacked_a_file = failed and complaints.seen and view.call.work is None
    return Run(ending, limits, view.collect(), outside if outside.named or lacked_a_file else None, warnings)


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
