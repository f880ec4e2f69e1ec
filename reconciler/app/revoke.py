"""`revoke`: put a resource on `policy.revoked` and take it out of the desired state, in one step and offline."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.edit import deletions, desired_after, edited_files, editing, save
from reconciler.desired.load import load_lock
from reconciler.desired.reasons import with_reason
from reconciler.desired.state import State
from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.git.process import GitError
from reconciler.model.address import CRON_JOB, PERSONA, SETTING, enabled_by, full_name
from reconciler.model.errors import InputError
from reconciler.model.gated import name_question, titled
from reconciler.model.hermes_settings import ENABLED_PLUGINS, declared_settings
from reconciler.model.hooks import HOOK
from reconciler.model.lock import LOCK_FILE, Pin
from reconciler.model.names import SKILL_NAME
from reconciler.model.revocations import is_bare_hash, is_digest, match_key, missing_from, near_misses, was_declared
from reconciler.model.spec import Desired, Resource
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


def revoke(state_folder: str | Path | None, name: str, reason: str, *, this_version: bool = False) -> Revocation:
    """`name` need not be declared: a host may have it unmanaged. `this_version` revokes only the declared digest."""
    if not reason.strip():
        raise InputError("usage", "--reason is empty", "Say what is wrong with it.")
    if name.startswith((f"{SETTING}/", f"{HOOK}/")):
        remedy = "Change the entry of `settings`, or take it out with `reconcile remove setting/NAME`."
        raise InputError("usage", f"a {name.partition('/')[0]} cannot be revoked", remedy)
    with editing(state_folder) as state:
        resources = state.desired.resources
        matched = [resource for resource in resources.values() if _matches(name, resource, state)]
        question = "".join(question for _, question in near_misses([name], list(resources), state.lock))
        if this_version or is_digest(name):
            entries, gone = _digests(name, matched, state), []
        else:
            entries = [resource.name for resource in matched] or [_as_entry(name, question)]
            gone = [resource.name for resource in matched]
            entries += _digests_of_personas(matched, state)
        users = {path: skills for path, skills in state.desired.skill_users.items() if set(skills) & set(gone)}
        jobs = [full_name(CRON_JOB, key) for section, key in users if section == "cron_jobs"]
        workers = [key for section, key in users if section == "workers"]
        enabling = dict(_without_plugins(state.desired, entries))
        files = _edited(state, entries, reason.strip(), gone, users, enabling)
        desired_after(state, files)
        lock = {other: pin for other, pin in state.lock.items() if other not in gone}
        written = save(state, {}, lock if lock != state.lock else None, {Path(f): c for f, c in files.items()})
        earlier = _earlier_pin(state, matched[0].name, entries) if matched and not gone else None
        return Revocation(
            entries=entries,
            matched=[resource.name for resource in matched],
            undeclared=gone,
            workers=workers,
            earlier_pin=earlier,
            question=question,
            files=list(dict.fromkeys([*files, *written])),
            cron_jobs=jobs,
            settings=[full_name(SETTING, path[1]) for path in enabling],
        )


def _digests_of_personas(matched: Sequence[Resource], state: State) -> Iterator[str]:
    """On a host a persona has no name, so only its digest tells a copy."""
    for resource in matched:
        if resource.kind == PERSONA:
            with contextlib.suppress(InputError):
                yield _digest_of(resource, state)


def _without_plugins(desired: Desired, entries: Sequence[str]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """The path and the new value of each setting's `plugins.enabled` that lists a revoked plugin."""
    revoked = set(map(match_key, entries))
    for setting in declared_settings(desired):
        if setting.key != ENABLED_PLUGINS:
            continue
        items = [item for item in setting.value if match_key(enabled_by(item)) not in revoked]
        if items != setting.value:
            is_dotted = ENABLED_PLUGINS in desired.data["settings"][setting.owner]["values"]
            keys = [ENABLED_PLUGINS] if is_dotted else ENABLED_PLUGINS.split(".")
            yield ("settings", setting.owner, "values", *keys), items


def _matches(name: str, resource: Resource, state: State) -> bool:
    if not is_digest(name):
        return match_key(name) == match_key(resource.name)
    with contextlib.suppress(InputError):  # what cannot be read must not keep another from being revoked
        return _digest_of(resource, state) == name
    return False


def _digests(name: str, matched: Sequence[Resource], state: State) -> list[str]:
    if is_digest(name):
        return [name]
    if not matched:
        remedy = name_question(name, list(state.desired.resources)) or "Leave --this-version out, or give a digest."
        raise InputError("not_found", f"no {titled(name)} is declared, so it has no version here", remedy)
    return [_digest_of(resource, state) for resource in matched]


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
    users: Mapping[tuple[str, str], Sequence[str]],
    enabling: Mapping[tuple[str, ...], list[str]],
) -> dict[str, bytes]:
    """The files that change."""
    desired, places = state.desired, state.desired.places
    files = {**state.files, **edited_files(state, deletions(desired, gone))}

    def edit(file: str, path: tuple[str, ...], value: object) -> None:
        files[file] = edit_yaml(files.get(file, b""), {path: value}, file)

    for (section, key), skills in users.items():
        file = places[f"{section}/{key}"].file
        edit(file, (section, key, "skills"), [skill for skill in skills if skill not in gone])
        if section == "cron_jobs":  # nobody watches it, and it would go on without its instructions
            edit(file, (section, key, "enabled"), False)
    for path, items in enabling.items():
        edit(places[f"settings/{path[1]}"].file, path, items)
    place = places.get("policy/revoked") or places.get("policy")
    file = place.file if place else state.folder.label("policy.yaml")
    revoked = list(desired.policy.revoked)
    for entry in missing_from(entries, revoked):
        # Appending a line keeps the comments on the earlier entries.
        appended = spliced(files[file], file, ("policy", "revoked"), [], entry) if revoked else None
        revoked.append(entry)
        if appended:
            files[file] = appended
        else:
            edit(file, ("policy", "revoked"), list(revoked))
    after = desired_after(state, files).places
    for position, entry in list(enumerate(revoked))[len(desired.policy.revoked) :]:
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
            lock, _ = load_lock(run_git(folder, "cat-file", "blob", f"{commit}:./{LOCK_FILE}"), LOCK_FILE)
            if name in lock:
                yield lock[name]
