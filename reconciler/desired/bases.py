"""Reading a desired state together with the bases that it extends, each at its pinned commit."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from reconciler.desired.folders import CommittedFolder, StateFolder, yaml_names
from reconciler.desired.load import load_desired
from reconciler.desired.lockfile import answering
from reconciler.desired.reading import read_own_files
from reconciler.desired.state import BaseState, State
from reconciler.model.bases import MOUNT, BasePin, BaseSpec
from reconciler.model.errors import Fault, InputError, Place, ReconcilerError, RefusedError
from reconciler.model.lock import LOCK_FILE, LockFile, Pins
from reconciler.model.urls import is_path

if TYPE_CHECKING:
    from reconciler.git.mirror import Mirror

_DEEPEST = 4  # bases of bases


def read_state(folder: StateFolder, *, need_lock: bool = True) -> State:
    return with_bases(read_own_files(folder, need_lock=need_lock))


def with_bases(state: State, pins: Sequence[BasePin] | None = None, *, offline: bool = False, depth: int = 0) -> State:
    """`pins` stand in for those of the lock. A base that is in the cache is not fetched."""
    if not state.is_partial:
        return state
    bases = []
    for pin in _pins_of(state) if pins is None else pins:
        with blamed_on(state, pin.spec):
            bases.append(BaseState(pin, _read_base(pin, state.base, offline=offline, depth=depth + 1)))
    state = state._replace(bases=tuple(bases))
    state = state._replace(desired=load_desired(state.files, state.folder.label(), state.desired_of_bases))
    return _inheriting(state)


@contextmanager
def blamed_on(state: State, spec: BaseSpec) -> Iterator[None]:
    """A fault with no place of its own gets that of the base's entry."""
    try:
        yield
    except ReconcilerError as error:
        faults = [fault._replace(place=fault.place or _place_of(state, spec)) for fault in error.faults]
        raise (InputError if isinstance(error, RefusedError) else type(error)).of(faults) from error


def mirror_of(spec: BaseSpec, start: Path, *, offline: bool, existed: bool = True) -> "Mirror":
    """`start` is where a relative path starts."""
    from reconciler.git.mirror import Mirror
    from reconciler.git.upkeep import location_of

    return Mirror(spec.url, location_of(spec.url, start), offline=offline, existed=existed)


def folder_of(spec: BaseSpec, mirror: "Mirror", commit: str, *, only_yaml: bool = False) -> CommittedFolder:
    """With its files fetched."""
    from reconciler.desired.remote import Remote

    found = Remote(spec.url, spec.ref, spec.path).folder_in(mirror.objects, commit)
    found.fetch(yaml_names(found) if only_yaml else None)
    return CommittedFolder(mirror.objects, commit, found.path, prefix=f"{spec.location}{MOUNT}")


def _pins_of(state: State) -> list[BasePin]:
    if state.lock_faults:
        raise InputError.of(state.lock_faults)
    pins = {pin.spec: pin for pin in state.written.bases}
    remedy = "Run `reconcile lock` and commit the result."
    if faults := [
        Fault("stale_lock", f"{LOCK_FILE} is stale: the base {spec.url} is not pinned", remedy, _place_of(state, spec))
        for spec in state.desired.extends
        if spec not in pins
    ]:
        raise InputError.of(faults)
    return [pins[spec] for spec in state.desired.extends]


def _place_of(state: State, spec: BaseSpec) -> Place | None:
    return state.desired.places.get(f"extends/{state.desired.extends.index(spec)}")


def _read_base(pin: BasePin, start: Path, *, offline: bool, depth: int) -> State:
    if depth > _DEEPEST:
        raise InputError(
            "limit", f"bases extend each other more than {_DEEPEST} deep", "Break the chain or the circle."
        )
    mirror = mirror_of(pin.spec, start, offline=offline)
    with mirror.objects:
        own = mirror.read(pin.commit, pin.spec.ref, lambda: read_own_files(folder_of(pin.spec, mirror, pin.commit)))
    _refuse_relative([spec.url for spec in own.desired.extends], pin.spec)
    base = with_bases(own, offline=offline, depth=depth)
    _refuse_relative([index.url for index in base.desired.indexes.values() if index.url], pin.spec)
    return base


def _refuse_relative(urls: Sequence[str], spec: BaseSpec) -> None:
    for url in urls:
        if is_path(url) and not url.startswith(("/", "~")):
            message = f"the base {spec.url} names {url}, a relative path that means nothing here"
            raise InputError("base", message, "Its owners must give a URL.")


def _inheriting(state: State) -> State:
    """A base's pins decide for what it declares. What it has not pinned, the state pins."""
    common, groups = Pins(), dict[str, Pins]()
    for base in reversed(state.bases):
        pins = answering(base.state.desired, base.state.pins)
        common = common.with_those_of(pins.common)
        groups |= {group: groups.get(group, Pins()).with_those_of(own) for group, own in pins.groups.items()}
    inherited = answering(state.desired, LockFile(common, groups))
    own = state.written
    common = own.common.with_those_of(inherited.common)
    groups = {group: own.groups.get(group, Pins()).with_those_of(pins) for group, pins in inherited.groups.items()}
    return state._replace(
        lock=common.lock, servers=common.servers, group_pins={**own.groups, **groups}, inherited=inherited
    )
