"""Reading a desired state from its folder."""

from pathlib import Path

from reconciler.desired.folders import StateFolder, WorkingFolder, yaml_names
from reconciler.desired.load import load_desired, load_lock
from reconciler.desired.state import State
from reconciler.model.errors import Fault, InputError
from reconciler.model.lock import LOCK_FILE, LockFile


def read_own_files(folder: StateFolder, *, need_lock: bool = True) -> State:
    """Raises every fault of the files at once. Without `need_lock`, the lock's alone are only recorded.

    A state that has bases is partial until `with_bases` has read them.
    """
    files = {folder.label(name): folder.read(name) or b"" for name in yaml_names(folder)}
    lock = LockFile()
    lock_faults: tuple[Fault, ...] = ()
    try:
        lock = load_lock(folder.read(LOCK_FILE), folder.label(LOCK_FILE))
    except InputError as error:
        lock_faults = error.faults
    try:
        desired = load_desired(files, folder.label())
    except InputError as error:
        raise InputError.of(error.faults + lock_faults) from error
    if lock_faults and need_lock:
        raise InputError.of(lock_faults)
    base = folder.path.absolute() if isinstance(folder, WorkingFolder) else Path("/")
    return State(folder, files, desired, lock.common.lock, base, lock_faults, lock.common.servers, lock.groups, lock)
