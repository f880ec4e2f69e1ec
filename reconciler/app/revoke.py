"""`revoke`: put a skill on `policy.revoked` and take it out of the desired state, in one step and offline."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.desired.edit import desired_after, edited_files, editing, save
from reconciler.desired.load import load_lock
from reconciler.desired.reasons import with_reason
from reconciler.desired.state import State
from reconciler.git import run_git
from reconciler.git.checkout import repository_root
from reconciler.git.process import GitError
from reconciler.model.errors import InputError, did_you_mean
from reconciler.model.lock import LOCK_FILE, Pin
from reconciler.model.names import SKILL_NAME
from reconciler.model.revocations import is_bare_hash, is_digest, match_key, missing_from, near_misses, was_declared
from reconciler.model.spec import Skill
from reconciler.storage.yaml_edit import DELETE, edit_yaml
from reconciler.storage.yaml_lists import spliced

_MOST_LOCKS = 200  # of the lock's history, in the search for an earlier pin


class Revocation(NamedTuple):
    entries: Sequence[str]  # as they stand in `policy.revoked`
    matched: Sequence[str]  # the declared skills
    undeclared: Sequence[str]
    workers: Sequence[str]  # that named one of those, and no longer do
    earlier_pin: Pin | None  # the newest one in the lock's history that is not revoked
    question: str  # when nothing matched, and something nearly did
    files: Sequence[str]  # that were written


def revoke(state_folder: str | Path | None, name: str, reason: str, *, this_version: bool = False) -> Revocation:
    """`name` need not be declared: a host may have it unmanaged. `this_version` revokes only the declared digest."""
    if not reason.strip():
        raise InputError("usage", "--reason is empty", "Say what is wrong with it.")
    with editing(state_folder) as state:
        matched = [skill for skill in state.desired.skills.values() if _matches(name, skill, state)]
        question = "".join(question for _, question in near_misses([name], list(state.desired.skills), state.lock))
        if this_version or is_digest(name):
            entries, gone = _digests(name, matched, state), []
        else:
            entries = [skill.name for skill in matched] or [_as_entry(name, question)]
            gone = [skill.name for skill in matched]
        workers = [worker.id for worker in state.desired.workers.values() if set(worker.skills) & set(gone)]
        files = _edited(state, entries, reason.strip(), gone, workers)
        desired_after(state, files)
        lock = {other: pin for other, pin in state.lock.items() if other not in gone}
        written = save(state, {}, lock if lock != state.lock else None, {Path(f): c for f, c in files.items()})
        earlier = _earlier_pin(state, matched[0].name, entries) if matched and not gone else None
        return Revocation(
            entries, [skill.name for skill in matched], gone, workers, earlier, question, [*files, *written]
        )


def _matches(name: str, skill: Skill, state: State) -> bool:
    pin = state.lock.get(skill.name)
    return match_key(name) == match_key(skill.name) or (pin is not None and pin.digest == name)


def _digests(name: str, matched: Sequence[Skill], state: State) -> list[str]:
    if is_digest(name):
        return [name]
    if not matched:
        remedy = did_you_mean(name, state.desired.skills, "Leave --this-version out, or give a digest.")
        raise InputError("not_found", f"no skill '{name}' is declared, so it has no version here", remedy)
    digests = []
    for skill in matched:
        if skill.local:
            digests.append(state.local_tree(skill).digest)
        elif pin := state.lock.get(skill.name):
            digests.append(pin.digest)
        else:
            raise InputError("stale_lock", f"'{skill.name}' is not pinned", "Leave --this-version out.")
    return digests


def _as_entry(name: str, question: str) -> str:
    if is_bare_hash(name) or not SKILL_NAME.fullmatch(name):
        raise InputError("usage", f"'{name}' is neither a skill's name nor a whole digest", question or "Correct it.")
    return name


def _edited(
    state: State, entries: Sequence[str], reason: str, gone: Sequence[str], workers: Sequence[str]
) -> dict[str, bytes]:
    """The files that change."""
    desired, places = state.desired, state.desired.places
    files = {
        **state.files,
        **edited_files(state, {(s, name): DELETE for s in ("skills", "approvals") for name in gone}),
    }

    def edit(file: str, path: tuple[str, ...], value: object) -> None:
        files[file] = edit_yaml(files.get(file, b""), {path: value}, file)

    for worker in workers:
        left = [skill for skill in desired.workers[worker].skills if skill not in gone]
        edit(places[f"workers/{worker}"].file, ("workers", worker, "skills"), left)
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
            lock = load_lock(run_git(folder, "cat-file", "blob", f"{commit}:./{LOCK_FILE}"), LOCK_FILE)
            if name in lock:
                yield lock[name]
