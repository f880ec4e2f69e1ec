"""`show`: a skill's text and what the gate would decide of it, declared or not."""

import posixpath
from collections.abc import Sequence
from pathlib import Path
from shlex import quote
from typing import Literal, NamedTuple

from reconciler.app.asking import state_to_ask, without_kind
from reconciler.app.pinning import Pinner, at_its_place
from reconciler.desired.edit import desired_after, edited_files
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.state import State
from reconciler.host.fetcher import checked
from reconciler.host.intake import examine_one
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired, Skill
from reconciler.model.text import some
from reconciler.model.tree import SKILL_FILE, File, Tree
from reconciler.plan.candidates import Content, Examined
from reconciler.sources.registry import Sources

ShownVersion = Literal["pinned", "newest", "local"]
_TRIAL = "new.skill"


class ShowOptions(NamedTuple):
    """They choose a skill of an index as those of `add` do."""

    path: str | None = None
    exclude: Sequence[str] = ()
    ref: str | None = None


class ShownSkill(NamedTuple):
    skill: Skill
    version: ShownVersion
    declared: bool
    examined: Examined
    file: File
    warnings: Sequence[Fault]


def show_skill(
    state_folder: str | Path | None, what: str, file: str = SKILL_FILE, options: ShowOptions | None = None
) -> ShownSkill:
    """`what` is a declared name, INDEX/NAME, or a name to look for in every index. The model is never asked."""
    state, options = state_to_ask(state_folder), options or ShowOptions()
    what = without_kind(what, state.desired)
    is_declared_name = what in state.desired.skills
    if is_declared_name and any(options):
        message = f"'{what}' is declared, so its entry gives its path, exclude and ref"
        raise InputError("usage", message, "Leave those options out, or write INDEX/NAME.")
    with state.sources() as sources:
        skill, desired = _meant_by(what, state, sources, options)
        pin = _usable_pin(state, skill) if is_declared_name else None
        version, content = _content(state._replace(desired=desired), skill, pin, sources)
    chosen = _file_of(content.tree, file, skill.name)
    examined = examine_one(content, desired)
    warnings = _stale_lock(state, skill) if is_declared_name else []
    warnings += _unasked_model(examined, desired)
    return ShownSkill(skill, version, _is_declared(skill, state.desired), examined, chosen, warnings)


def _meant_by(what: str, state: State, sources: Sources, options: ShowOptions) -> tuple[Skill, Desired]:
    """The skill, and a desired state that has its index."""
    desired = state.desired
    if what in desired.skills:
        return desired.skills[what], desired
    index, _, name = what.partition("/")
    if name and index in desired.indexes:
        return _of_index(index, name, state, options), desired
    return _looked_for(what, state, sources, options), desired


def _of_index(index: str, name: str, state: State, options: ShowOptions) -> Skill:
    """Without options, a skill that is declared from this index is taken as `update` would take it."""
    given = {key: value for key, value in options._asdict().items() if value}
    if not given:
        skill = Skill(name, index)
        return state.desired.skills[name] if _is_declared(skill, state.desired) else skill
    # Declaring a made-up skill checks the options before Git is given any of them.
    entry = {"index": index, **given, "exclude": list(options.exclude)}
    try:
        trial = desired_after(state, edited_files(state, {("skills", _TRIAL): entry}))
    except InputError as error:
        faults = (Fault(f.code, f.message.replace(f"skills.{_TRIAL}", name), f.remedy) for f in error.faults)
        raise InputError.of(faults) from error
    return trial.skills[_TRIAL]._replace(name=name)


def _looked_for(name: str, state: State, sources: Sources, options: ShowOptions) -> Skill:
    desired, pinner = state.desired, Pinner(state.desired, sources)
    found: list[Skill] = []
    failures: list[ReconcilerError] = []
    known = set(desired.skills)
    for index in [index for index in desired.indexes.values() if index.url]:
        skill = _of_index(index.name, name, state, options)
        try:
            offers = pinner.available(skill)
        except ReconcilerError as error:
            lacks_what_was_given = any(options) and error.code in ("no_ref", "not_found")
            if not lacks_what_was_given:
                failures.append(at_its_place(error, skill, desired))
            continue
        known.update(offers, (f"{index.name}/{offered}" for offered in offers))
        if name in offers:
            found.append(skill)
    if failures:
        raise _not_all_searched(name, found, failures)
    if len(found) > 1:
        raise InputError("ambiguous", f"several indexes have a skill called '{name}'", _show_commands(found))
    if not found:
        remedy = did_you_mean(name, sorted(known), "Check the name, or search with `reconcile discover`.")
        raise InputError("not_found", f"no skill '{name}' is declared or in an index", remedy)
    return found[0]


def _not_all_searched(name: str, found: Sequence[Skill], failures: Sequence[ReconcilerError]) -> ReconcilerError:
    """The index that failed may have the skill that was meant, so no other is chosen in its place."""
    remedy = _show_commands(found) or "No other index has it."
    summary = Fault("unchecked", f"not every index could be searched for '{name}'", remedy)
    is_outage = all(isinstance(failure, DegradedError) for failure in failures)
    error_type = DegradedError if is_outage else InputError
    return error_type.of([*(fault for failure in failures for fault in failure.faults), summary])


def _show_commands(skills: Sequence[Skill]) -> str:
    identifiers = [f"{skill.index_name}/{skill.name}" for skill in skills]
    return "\n".join(f"Name its index: reconcile show {quote(identifier)}" for identifier in identifiers)


def _is_declared(skill: Skill, desired: Desired) -> bool:
    namesake = desired.skills.get(skill.name)
    return namesake is not None and (namesake.index_name, namesake.local) == (skill.index_name, skill.local)


def _usable_pin(state: State, skill: Skill) -> Pin | None:
    """A pin of another URL than its index's is not followed, since only the allowlist is ever fetched."""
    pin = state.lock.get(skill.name)
    if skill.local or pin is None:
        return None
    return pin if pin.url == state.desired.index_of(skill).location else None


def _content(state: State, skill: Skill, pin: Pin | None, sources: Sources) -> tuple[ShownVersion, Content]:
    if skill.local:
        return "local", Content(skill.name, state.local_tree(skill))
    if pin:
        tree = checked(skill.name, pin, sources.tree_of(skill.name, pin))
        return "pinned", Content(skill.name, tree, pin)
    old = _usable_pin(state, skill) if _is_declared(skill, state.desired) else None
    fetched = Pinner(state.desired, sources).newest(skill, old)
    return "newest", Content(skill.name, fetched.tree, fetched.pin)


def _file_of(tree: Tree, path: str, name: str) -> File:
    if file := tree.get(posixpath.normpath(path)):
        return file
    paths = [file.path for file in tree.files]
    remedy = did_you_mean(path, paths, f"Its files are {some(paths, 20)}.")
    raise InputError("not_found", f"skill '{name}' has no file {path}", remedy)


def _stale_lock(state: State, skill: Skill) -> list[Fault]:
    place = state.desired.places.get(f"skills/{skill.name}")
    return [fault for fault in stale_faults(state.desired, state.lock) if fault.place == place]


def _unasked_model(examined: Examined, desired: Desired) -> list[Fault]:
    pin = examined.content.pin
    if pin is None or pin.llm_verdict or not desired.policy.llm_review:
        return []
    message = "the model's review is asked for only when content is pinned, and may worsen the verdict"
    return [Fault("unchecked", message)]
