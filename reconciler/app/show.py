"""`show`: a skill's text and what the gate would decide of it, declared or not."""

import posixpath
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reconciler.app.add_folder import local_skill
from reconciler.app.asking import name_meant, state_to_ask
from reconciler.app.earlier_findings import new_findings
from reconciler.app.lookup import AddOptions, Lookup, is_folder
from reconciler.app.pinning import Pinner
from reconciler.app.versions import as_group_gets, with_every_resource
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.state import State
from reconciler.host.intake import examine_one
from reconciler.kinds.drafts import draft
from reconciler.kinds.registry import as_shown
from reconciler.model.address import PLUGIN, SKILL
from reconciler.model.errors import Fault, InputError, did_you_mean
from reconciler.model.findings import Finding
from reconciler.model.gated import main_file_of, titled
from reconciler.model.lock import Pin
from reconciler.model.overrides import groups_with_own
from reconciler.model.spec import Desired, Resource
from reconciler.model.text import some
from reconciler.model.tree import File, Tree
from reconciler.plan.candidates import Content, Examined
from reconciler.sources.registry import Sources

ShownVersion = Literal["pinned", "newest", "local"]
_LOCAL: ShownVersion = "local"


class ShowOptions(NamedTuple):
    """They choose a skill of an index as those of `add` do."""

    path: str | None = None
    exclude: Sequence[str] = ()
    ref: str | None = None


class ShownSkill(NamedTuple):
    skill: Resource
    version: ShownVersion
    declared: bool
    examined: Examined
    file: File
    warnings: Sequence[Fault]
    licence: str | None
    identifier: str  # for `add`
    group: str | None = None  # whose own version it is
    new_findings: Sequence[Finding] | None = None  # since the approved version, where that is known
    usable: bool | None = None  # on a host: whether it may be injected, at once or after a `vet` that asks nobody


def show_skill(
    state_folder: str | Path | None,
    what: str,
    file: str | None = None,
    options: ShowOptions | None = None,
    *,
    group: str | None = None,
) -> ShownSkill:
    """`what` is a declared name, or whatever `add` takes. The model is never asked."""
    whole, options = state_to_ask(state_folder), options or ShowOptions()
    what = name_meant(what, with_every_resource(whole))
    state = as_group_gets(whole, group or _only_group(what, whole.desired))
    is_declared_name = what in state.desired.resources
    if is_declared_name and any(options):
        message = f"'{what}' is declared, so its entry gives its path, exclude and ref"
        raise InputError("usage", message, "Leave those options out, or write INDEX/NAME.")
    with state.sources() as sources:
        choices = AddOptions(**options._asdict())
        lookup = Lookup(state, sources, choices, "show")
        if is_folder(what):
            skill, tree, _ = local_skill(what, lookup, choices)
            version, content = _LOCAL, Content(skill.name, tree)
        else:
            skill = _meant_by(what, lookup, options)
            pin = _usable_pin(state, skill) if is_declared_name else None
            version, content = _content(lookup.state, skill, pin, sources)
        desired = lookup.state.desired
        examined = examine_one(content, desired)
        previous = _usable_pin(state, skill) if _is_declared(skill, state.desired) else None
        new = new_findings(skill.name, content.tree.digest, examined.decision, desired, previous, sources)
    shown = as_shown(skill.kind, content.tree)
    chosen = file_of(shown, file, skill.name) if file or skill.kind == SKILL else _whole(shown, skill)
    warnings = _stale_lock(state, skill) if is_declared_name else []
    warnings += unasked_model(examined, desired)
    candidate = draft(skill._replace(config={}), examined, desired, state.content_of)
    is_new_place = is_folder(what) or bool(lookup.new_indexes)
    return ShownSkill(
        skill=skill,
        version=version,
        declared=_is_declared(skill, state.desired),
        examined=examined,
        file=chosen,
        warnings=[*warnings, *(Fault("gap", gap) for gap in candidate.gaps)],
        licence=candidate.licence,
        identifier=what if is_new_place else f"{skill.index_name}/{skill.name}",
        group=state.owners.get(what),
        new_findings=new,
    )


def _only_group(name: str, desired: Desired) -> str | None:
    """For what hosts do not share."""
    groups = [] if name in desired.resources else groups_with_own(desired, name)
    if len(groups) > 1:
        raise InputError("usage", f"the groups {some(groups)} each have their own '{name}'", "Choose with --group.")
    return groups[0] if groups else None


def _meant_by(what: str, lookup: Lookup, options: ShowOptions) -> Resource:
    """Without options, a skill that is declared from that index is taken as `update` would take it."""
    desired = lookup.state.desired
    if what in desired.resources:
        return desired.resources[what]
    skills = lookup.find(what).skills
    if len(skills) > 1:
        remedy = f"Name one of them, or its directory: {some([skill.name for skill in skills], 20)}."
        raise InputError("ambiguous", f"{what} has {len(skills):,} skills", remedy)
    (skill,) = skills
    is_as_declared = _is_declared(skill, desired) and not (any(options) or skill.ref)
    return desired.resources[skill.name] if is_as_declared else skill


def _is_declared(skill: Resource, desired: Desired) -> bool:
    namesake = desired.resources.get(skill.name)
    return namesake is not None and (namesake.index_name, namesake.local) == (skill.index_name, skill.local)


def _usable_pin(state: State, skill: Resource) -> Pin | None:
    """A pin of another URL than its index's is not followed, since only the allowlist is ever fetched."""
    pin = state.lock.get(skill.name)
    if not skill.index_name or pin is None:
        return None
    return pin if pin.url == state.desired.index_of(skill).location else None


def _content(state: State, skill: Resource, pin: Pin | None, sources: Sources) -> tuple[ShownVersion, Content]:
    if not skill.index_name:
        return "local", Content(skill.name, state.local_tree(skill))
    if pin:
        tree = sources.checked_tree_of(skill.name, pin)
        return "pinned", Content(skill.name, tree, pin)
    old = _usable_pin(state, skill) if _is_declared(skill, state.desired) else None
    fetched = Pinner(state.desired, sources).newest(skill, old)
    return "newest", Content(skill.name, fetched.tree, fetched.pin)


def _whole(tree: Tree, resource: Resource) -> File:
    """A value's approval is for all of its few files, so all are shown. A plugin starts at its code."""
    main_file = file_of(tree, None, resource.name)
    if resource.kind == PLUGIN:
        return main_file
    others = [b"\n==> %s <==\n%s" % (file.path.encode(), file.data) for file in tree.files if file != main_file]
    return main_file._replace(data=b"".join([main_file.data, *others]))


def file_of(tree: Tree, path: str | None, name: str) -> File:
    path = path or main_file_of(name)
    if file := tree.get(posixpath.normpath(path)):
        return file
    paths = [file.path for file in tree.files]
    remedy = did_you_mean(path, paths, f"Its files are {some(paths, 20)}.")
    raise InputError("not_found", f"{titled(name)} has no file {path}", remedy)


def _stale_lock(state: State, skill: Resource) -> list[Fault]:
    place = state.desired.place_of(skill.name)
    return [fault for fault in stale_faults(state.desired, state.lock, state.servers) if fault.place == place]


def unasked_model(examined: Examined, desired: Desired) -> list[Fault]:
    pin = examined.content.pin
    if pin is None or pin.llm_verdict or not desired.policy.llm_review:
        return []
    message = "the model's review is asked for only when content is pinned, and may worsen the verdict"
    return [Fault("unchecked", message)]
