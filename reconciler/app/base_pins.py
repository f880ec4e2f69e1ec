"""Pinning the bases of a desired state, and moving those pins."""

import contextlib
import time
from collections.abc import Sequence
from fnmatch import fnmatchcase

from reconciler.app.edits import BaseEdit
from reconciler.desired.bases import blamed_on, mirror_of, with_bases
from reconciler.desired.remote import Remote
from reconciler.desired.state import State
from reconciler.git.history import MirrorHistory
from reconciler.model.bases import BASE, BasePin, BaseSpec
from reconciler.model.errors import ReconcilerError
from reconciler.model.spec import Desired


def bases_meant(desired: Desired, words: Sequence[str]) -> list[BaseSpec]:
    """All when there is no word."""
    return [spec for spec in desired.extends if not words or any(_is_meant(word, spec) for word in words)]


def _is_meant(word: str, spec: BaseSpec) -> bool:
    return word == spec.url or (word.startswith(f"{BASE}/") and fnmatchcase(spec.name, word))


def with_pinned_bases(
    state: State, moved: Sequence[BaseSpec] = (), *, ignore_cooldown: bool = True, by_name: bool = False
) -> State:
    """A base with no pin gets its ref's tip. So does each of `moved` that has changed, or is meant `by_name`."""
    pins = {pin.spec: pin for pin in state.written.bases}
    cooldown = 0 if ignore_cooldown or not moved else _cooldown_of(state)
    for spec in state.desired.extends:
        if spec not in pins or spec in moved:
            with blamed_on(state, spec):
                commit = newest_commit(state, spec, pins.get(spec), cooldown)
                if by_name or spec not in pins or has_changed(state, pins[spec], commit):
                    pins[spec] = BasePin(spec, commit)
    return with_bases(state, [pins[spec] for spec in state.desired.extends])


def base_edits(state: State) -> list[BaseEdit]:
    before = {pin.spec.location: pin for pin in state.written.bases}
    return [BaseEdit(pin, before.get(pin.spec.location)) for pin in state.pins.bases if pin not in before.values()]


def has_changed(state: State, pin: BasePin, commit: str) -> bool:
    """Whether that commit has other files in the base's directory. Its repository may hold more, even this state."""
    mirror, remote = mirror_of(pin.spec, state.base, offline=False), Remote(*pin.spec)
    with mirror.objects as objects, contextlib.suppress(ReconcilerError):
        if mirror.is_ancestor(pin.commit, commit):
            old, new = (objects.find(each, remote.folder_in(objects, each).path) for each in (pin.commit, commit))
            return old != new
    return True


def _cooldown_of(state: State) -> int:
    with contextlib.suppress(ReconcilerError):  # the pin that is to move may be what is wrong
        state = with_bases(state)
    return state.desired.policy.cooldown_seconds


def newest_commit(state: State, spec: BaseSpec, old: BasePin | None, cooldown: int = 0) -> str:
    """That is old enough, and never one before the pin."""
    mirror = mirror_of(spec, state.base, offline=False, existed=old is not None)
    with mirror.objects:
        tip = mirror.tip(spec.ref)
        if old is None or not cooldown or not mirror.is_ancestor(old.commit, tip):
            return tip
        aged = MirrorHistory(mirror).as_of(tip, int(time.time()) - cooldown)
        return aged if aged and mirror.is_ancestor(old.commit, aged) else old.commit
