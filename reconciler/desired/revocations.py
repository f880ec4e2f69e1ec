"""Signs that a desired state does not revoke what its author thinks it does."""

from collections.abc import Iterator

from reconciler.desired.state import State
from reconciler.model.address import SETTING
from reconciler.model.errors import Fault, Place
from reconciler.model.revocations import is_bare_hash, missing_from, near_misses, was_declared
from reconciler.model.spec import Desired
from reconciler.model.text import some


def revocation_warnings(state: State) -> Iterator[Fault]:
    policy = state.desired.policy
    matched = {entry for entry, reason in policy.revoked_because.items() if was_declared(entry) in reason}
    entries = [entry for entry in state.desired.own_revocations if not is_bare_hash(entry) and entry not in matched]
    for entry in entries:
        if entry.startswith(f"{SETTING}/"):
            yield Fault("revocation", f"policy.revoked: '{entry}' has no effect", "Remove the setting.", _place(state))
    for entry, question in near_misses(entries, list(state.desired.resources), state.lock):
        yield Fault("revocation", f"policy.revoked: '{entry}' matches nothing declared", question, _place(state))


def revocation_faults(state: State) -> Iterator[Fault]:
    """A commit or a shortened digest. The other entries go ahead all the same."""
    hashes = [entry for entry in state.desired.own_revocations if is_bare_hash(entry)]
    questions = dict(near_misses(hashes, list(state.desired.resources), state.lock))
    for entry in missing_from(hashes, list(state.desired.resources)):
        message = f"policy.revoked: '{entry}' must be a skill's name, or a whole digest as the lock has it"
        remedy = questions.get(entry, "Write sha256: and 64 hexadecimal digits.")
        yield Fault("schema", message, remedy, _place(state))


def has_empty_file(state: State) -> bool:
    return not all(state.files.values())


def cut_file_faults(state: State, before: Desired) -> Iterator[Fault]:
    """A file of zero bytes is what a failed write leaves. While there is one, nothing is lifted or dropped."""
    desired = state.desired
    lost = [f"the revocation of {entry}" for entry in missing_from(before.policy.revoked, desired.policy.revoked)]
    dropped = _declared_names(before) - _declared_names(desired)
    lost += sorted(name for name in dropped if not desired.policy.revokes(name))
    for file, content in state.files.items():
        if lost and not content:
            message = f"the file is empty, and the desired state has lost {some(lost, 3)}"
            remedy = "Restore the file. If the loss is meant, delete the file or write a comment in it."
            yield Fault("empty_file", message, remedy, Place(file))


def _declared_names(desired: Desired) -> set[str]:
    return {*desired.resources, *desired.workers, *desired.data.get("settings", ())}


def _place(state: State) -> Place | None:
    return state.desired.places.get("policy/revoked")
