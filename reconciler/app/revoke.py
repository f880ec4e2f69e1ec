"""`revoke`: put a resource on `policy.revoked` and take it out of the desired state, in one step and offline."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.app.versions import as_group_gets, with_every_resource
from reconciler.desired.bases import with_bases
from reconciler.desired.edit import deletions, desired_after, edited_files, editing, save
from reconciler.desired.load import load_lock
from reconciler.desired.reasons import with_reason
from reconciler.desired.state import State, Version
from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.git.process import GitError
from reconciler.model.address import CRON_JOB, PERSONA, SETTING, enabled_by, full_name
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.gated import name_question, titled
from reconciler.model.hermes_settings import ENABLED_PLUGINS, declared_settings
from reconciler.model.hooks import HOOK
from reconciler.model.lock import LOCK_FILE, Pin
from reconciler.model.names import SKILL_NAME
from reconciler.model.overrides import skill_lists
from reconciler.model.revocations import is_bare_hash, is_digest, match_key, missing_from, near_misses, was_declared
from reconciler.model.spec import Resource
from reconciler.storage.yaml_edit import edit_yaml
from reconciler.storage.yaml_lists import spliced

_MOST_LOCKS = 200  # of the lock's history, in the search for an earlier pin


class Revocation(NamedTuple):
    entries: Sequence[str]  # as they stand in `policy.revoked`
    matched: Sequence[str]  # the declared resources
    undeclared: Sequence[str]
    workers: Sequence[str]  # that named one of those, and no longer do
    earlier_pin: Pin | None  # the newest one in the lock's history that is not revoked
    question: str  # when nothing matched, and something nearly did
    files: Sequence[str]  # that were written
    cron_jobs: Sequence[str] = ()  # that named one of those, and are now paused
    settings: Sequence[str] = ()  # that enabled the plugin, and no longer do
    group: str | None = None  # whose version it was
    lacks_bases: bool = False  # they could not be read, so nothing is known to be declared


def revoke(
    state_folder: str | Path | None, name: str, reason: str, *, this_version: bool = False, group: str | None = None
) -> Revocation:
    """`name` need not be declared: a host may have it unmanaged.

    `this_version` revokes only the declared digest: that of `group`, where one is given.
    """
    _check_arguments(name, reason, this_version, group)
    with editing(state_folder, with_bases if this_version else _with_bases_if_possible) as state:
        declared = list(with_every_resource(state).resources)
        matched = [version for version in state.versions() if _matches(name, version)]
        names = list(dict.fromkeys(version.resource.name for version in matched))
        question = "".join(question for _, question in near_misses([name], declared, state.lock))
        if this_version or is_digest(name):
            entries, gone = _digests(name, names, as_group_gets(state, group)), []
        else:
            entries, gone = [*(names or [_as_entry(name, question)]), *_digests_of_personas(matched)], names
        lists = skill_lists(state.desired)
        users = {path: skills for path, skills in lists.items() if set(skills) & set(gone)}
        enabling = dict(_without_plugins(state, entries))
        files = _edited(state, entries, reason.strip(), gone, users, enabling)
        after = desired_after(state, files)
        lock = {other: pin for other, pin in state.lock.items() if other not in gone}
        written = save(state, {}, lock if lock != state.lock else None, {Path(f): c for f, c in files.items()})
        return Revocation(
            entries=entries,
            matched=names,
            undeclared=[each for each in gone if each not in after.resources],
            workers=list(dict.fromkeys(path[-1] for path in users if path[-2] == "workers")),
            earlier_pin=_earlier_pin(state, names[0], entries) if names and not gone else None,
            question=question,
            files=list(dict.fromkeys([*files, *written])),
            cron_jobs=list(dict.fromkeys(full_name(CRON_JOB, path[-1]) for path in users if path[-2] == "cron_jobs")),
            settings=[full_name(SETTING, path[1]) for path in enabling],
            group=group,
            lacks_bases=state.is_partial,
        )


def _check_arguments(name: str, reason: str, this_version: bool, group: str | None) -> None:
    if not reason.strip():
        raise InputError("usage", "--reason is empty", "Say what is wrong with it.")
    if name.startswith((f"{SETTING}/", f"{HOOK}/")):
        remedy = "Change the entry of `settings`, or take it out with `reconcile remove setting/NAME`."
        raise InputError("usage", f"a {name.partition('/')[0]} cannot be revoked", remedy)
    if group is not None and not this_version:
        raise InputError(
            "usage", "a revocation is for every host", "To revoke that group's version, add --this-version."
        )


def _with_bases_if_possible(state: State) -> State:
    """Without them the entry is added all the same, and nothing is undeclared."""
    try:
        return with_bases(state)
    except ReconcilerError:
        return state


def _digests_of_personas(matched: Sequence[Version]) -> Iterator[str]:
    """On a host a persona has no name, so only its digest tells a copy."""
    for version in matched:
        if version.resource.kind == PERSONA:
            with contextlib.suppress(InputError):
                yield _digest_of(version.resource, version.state)


def _without_plugins(state: State, entries: Sequence[str]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """The path and the new value of each setting's `plugins.enabled` that lists a revoked plugin."""
    desired, revoked = state.desired, set(map(match_key, entries))
    for setting in declared_settings(desired):
        if setting.key != ENABLED_PLUGINS or state.inherits(("settings", setting.owner)):
            continue
        items = [item for item in setting.value if match_key(enabled_by(item)) not in revoked]
        if items != setting.value:
            is_dotted = ENABLED_PLUGINS in desired.data["settings"][setting.owner]["values"]
            keys = [ENABLED_PLUGINS] if is_dotted else ENABLED_PLUGINS.split(".")
            yield ("settings", setting.owner, "values", *keys), items


def _matches(name: str, version: Version) -> bool:
    if not is_digest(name):
        return match_key(name) == match_key(version.resource.name)
    with contextlib.suppress(InputError):  # what cannot be read must not keep another from being revoked
        return _digest_of(version.resource, version.state) == name
    return False


def _digests(name: str, matched: Sequence[str], state: State) -> list[str]:
    resources = state.desired.resources
    if is_digest(name):
        return [name]
    if matched and not any(each in resources for each in matched):
        raise InputError("usage", f"only some groups have {titled(name)}", "Say whose version is meant, with --group.")
    if not matched:
        remedy = name_question(name, list(resources)) or "Leave --this-version out, or give a digest."
        raise InputError("not_found", f"no {titled(name)} is declared, so it has no version here", remedy)
    return [_digest_of(resources[each], state) for each in matched if each in resources]


def _digest_of(resource: Resource, state: State) -> str:
    if not resource.index_name:
        return state.local_tree(resource).digest
    if pin := state.lock.get(resource.name):
        return pin.digest
    raise InputError("stale_lock", f"'{resource.name}' is not pinned", "Leave --this-version out.")


def _as_entry(name: str, question: str) -> str:
    if is_bare_hash(name) or not SKILL_NAME.fullmatch(name):
        raise InputError("usage", f"'{name}' is neither a skill's name nor a whole digest", question or "Correct it.")
    return name


def _edited(
    state: State,
    entries: Sequence[str],
    reason: str,
    gone: Sequence[str],
    users: Mapping[tuple[str, ...], Sequence[str]],
    enabling: Mapping[tuple[str, ...], list[str]],
) -> dict[str, bytes]:
    """The files that change."""
    desired, places = state.desired, state.desired.places
    changes: dict[tuple[str, ...], Any] = dict(enabling)
    for path, skills in users.items():
        if state.inherits(path):  # the merge does the same to it
            continue
        changes[*path, "skills"] = [skill for skill in skills if skill not in gone]
        if path[-2] == "cron_jobs":  # nobody watches it, and it would go on without its instructions
            changes[*path, "enabled"] = False
    files = {**state.files, **edited_files(state, {**changes, **deletions(desired, gone)})}
    own = (places.get(key) for key in ("policy/revoked", "policy"))
    file = next((place.file for place in own if place and place.file in state.files), state.folder.label("policy.yaml"))
    revoked = desired.own_revocations
    for entry in missing_from(entries, revoked):
        # Appending a line keeps the comments on the earlier entries.
        appended = spliced(files[file], file, ("policy", "revoked"), [], entry) if revoked else None
        revoked.append(entry)
        if appended:
            files[file] = appended
        else:
            files[file] = edit_yaml(files.get(file, b""), {("policy", "revoked"): list(revoked)}, file)
    after = desired_after(state, files).places
    for position, entry in list(enumerate(revoked))[len(desired.own_revocations) :]:
        why = f"{was_declared(entry)} {reason}" if entry in gone else reason
        files[file] = with_reason(files[file], after[f"policy/revoked/{position}"], why)
    return {file: content for file, content in files.items() if content != state.files.get(file)}


def _earlier_pin(state: State, name: str, entries: Sequence[str]) -> Pin | None:
    revoked, current = {*entries, *state.desired.policy.revoked}, state.lock.get(name)
    if current is None or repository_root(state.base) is None:
        return None
    with contextlib.suppress(GitError):  # the advice is then a general one
        for pin in _pins_in_history(state.base, name):
            if pin.url == current.url and pin.digest not in revoked:
                return pin
    return None


def _pins_in_history(folder: Path, name: str) -> Iterator[Pin]:
    """Newest first."""
    commits = run_git(folder, "log", f"--max-count={_MOST_LOCKS}", "--format=%H", "--", LOCK_FILE).decode().split()
    for commit in commits:
        with contextlib.suppress(InputError):
            lock = load_lock(run_git(folder, "cat-file", "blob", f"{commit}:./{LOCK_FILE}"), LOCK_FILE).common.lock
            if name in lock:
                yield lock[name]
