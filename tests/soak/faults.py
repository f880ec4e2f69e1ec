"""The faults. Each is armed in the process that then runs the command, and calls `strike` when it takes effect."""

import errno
import itertools
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.storage.cache import cache_root
from tests.support.children import KILLED, at_each_step, fork, give_up_capabilities
from tests.support.relay import serving
from tests.support.world import cli, write_files

_MOST_WRITES, _MOST_READS = 150, 250  # of a large apply. A fault that is never reached is not counted
_HOLDING_SERVERS = ("config.yaml", ".claude.json", "config.toml")


class Strike(NamedTuple):
    what: str
    note: str | None = None  # that it wrote on the host
    may_delay_revocations: bool = False  # it ends the run, or hits something that a revocation itself needs
    child: int | None = None  # to wait for
    kept_waiting: Sequence[str] = ()  # revoked skills that were still there when it struck a fetch


def kill(site, strike):
    def die(event, path):
        strike(Strike(f"killed before {event} {path}", may_delay_revocations=True))
        os._exit(KILLED)

    _at_one_write(site, die)


def write_error(site, strike):
    """Once, or from then on."""
    number = site.chance.choice([errno.ENOSPC, errno.EIO, errno.EROFS, errno.EACCES])
    first, lasts, steps = _some_step(site, _MOST_WRITES), site.chance.random() < 0.4, itertools.count()

    def fail(event, path):
        step = next(steps)
        if step == first:
            what = f"{errno.errorcode[number]} {'from' if lasts else 'at'} {event} {path}"
            strike(Strike(what, may_delay_revocations=lasts or _revocations_need(site, path)))
        if step == first or (lasts and step > first):
            raise OSError(number, os.strerror(number), path)

    at_each_step([*site.folders, cache_root()], fail)


def read_error(site, strike):
    prefixes = tuple(map(str, [*site.folders, cache_root(), site.world.state]))
    chosen, steps = _some_step(site, _MOST_READS), itertools.count()

    def fail(event, arguments):
        is_read = event in ("os.scandir", "os.listdir") or (event == "open" and not arguments[2] & os.O_ACCMODE)
        if is_read and (path := str(arguments[0])).startswith(prefixes) and next(steps) == chosen:
            strike(Strike(f"EIO at {event} {path}", may_delay_revocations=_revocations_need(site, path)))
            raise OSError(errno.EIO, os.strerror(errno.EIO), path)

    sys.addaudithook(fail)


def permission(site, strike):
    """Real modes, which bind root too once it has given up its capabilities."""
    folder = site.chance.choice([*site.folders, site.world.home, cache_root()])
    paths = [path for path in sorted(folder.rglob("*")) if "generations" not in path.parent.parts]
    if not paths:
        return
    path = site.chance.choice(paths)
    mode = site.chance.choice([0o500, 0o000]) if path.is_dir() else path.stat().st_mode & 0o111
    strike(Strike(f"mode {mode:o} on {path}", may_delay_revocations=_revocations_need(site, str(path))))
    path.chmod(mode)
    give_up_capabilities()


def restore_permissions(site):
    for folder in [*site.folders, cache_root()]:
        for parent, folders, files in os.walk(folder):
            for path in (Path(parent, name) for name in folders + files):
                if not (mode := path.stat().st_mode & 0o777) & 0o200:
                    path.chmod(0o755 if path.is_dir() else mode | 0o644)


def damaged_record(site, strike):
    """One file of the store or the cache. Each directory of them is as likely as each file at the top."""
    store = site.world.home / "reconciler"
    tops = [path for top in (store, cache_root()) for path in sorted(top.glob("*"))]
    tops = [path for path in tops if path.name != "rescue" and not path.name.startswith("staging")]
    top = site.chance.choice(tops or [store])
    files = [path for path in [top, *sorted(top.rglob("*"))] if path.is_file() and path.stat().st_size]
    if not files:
        return
    path, how = site.chance.choice(files), site.chance.choice(["deleted", "emptied", "cut", "zeroed", "flipped"])
    data, place = bytearray(path.read_bytes()), site.chance.randrange(path.stat().st_size)
    data[place] ^= 1 << site.chance.randrange(7)
    if how == "flipped" and data[:place].endswith(b'"version": '):
        return  # that may read as a later release's record, which is refused by name
    versions = {"emptied": b"", "cut": data[:place], "zeroed": bytes(len(data)), "flipped": data}
    path.unlink()
    if how != "deleted":
        path.write_bytes(versions[how])
    strike(Strike(f"{path} {how} at {place}: {bytes(data[max(place - 30, 0) : place + 30])!r}"))


def concurrent_writer(site, strike):
    """The agent edits a skill, Hermes saves its configuration, or a second apply starts."""
    note, who = f"note_{site.chance.getrandbits(48)}_end", site.chance.choice(["agent", "agent", "hermes", "apply"])

    def write(event, path):
        if who == "apply":
            strike(Strike(f"a second apply before {event} {path}", child=fork(lambda: _second_apply(site))))
        elif who == "hermes":
            site.save_config_with(note)
            strike(Strike(f"config.yaml saved before {event} {path}", note))
        elif folders := site.skill_folders():
            folder = site.chance.choice(folders)
            write_files(folder, {f"{note}.txt": note})
            strike(Strike(f"{folder} edited before {event} {path}", note))

    _at_one_write(site, write)


def bad_upstream(site, strike):
    """The index, or the state's own repository, falls silent or hangs up part-way."""
    victim = site.remote if site.remote and site.chance.random() < 0.4 else site.upstream
    hangs, most = site.chance.random() < 0.3, site.chance.randrange(1200)
    what = f"{victim.url} {'hangs' if hangs else 'is cut'} after {most} bytes"

    def on_failure():
        waiting = [folder.name for folder in site.skill_folders() if folder.name in site.revoked]
        strike(Strike(what, may_delay_revocations=victim is site.remote, kept_waiting=waiting))

    relay = serving(victim, most, hangs, on_failure)
    os.environ.update(relay, RECONCILE_GIT_TIMEOUT="1" if hangs else "30")


FAULTS = [kill, write_error, read_error, permission, damaged_record, concurrent_writer, bad_upstream]


def _some_step(site, most):
    """Small applies have few steps, so the early ones are drawn more often."""
    return site.chance.randrange(site.chance.choice([most // 4, most // 2, most]))


def _at_one_write(site, act):
    chosen, steps = _some_step(site, _MOST_WRITES), itertools.count()
    at_each_step([*site.folders, cache_root()], lambda event, path: next(steps) == chosen and act(event, path))


def _revocations_need(site, path):
    """The files that list them, the lock, the inventory, and the places that what is revoked leaves and enters."""
    store, path = site.world.home / "reconciler", Path(path)
    if site.world.state in (path, path.parent) or (site.remote and path.is_relative_to(cache_root() / "git")):
        return True
    if path in (store, store / "lock", store / "inventory.json"):
        return True
    if path.name.startswith("staging") or (path.parent.name.startswith("staging") and path.name == "out"):
        return True
    holds_servers = path.name in _HOLDING_SERVERS or any(os.path.exists(path / name) for name in _HOLDING_SERVERS)
    if holds_servers and any(name.startswith("mcp_server/") for name in site.revoked):
        return True
    return any(folder.is_relative_to(path) for folder in site.skill_folders() if folder.name in site.revoked)


def _second_apply(site):
    os.closerange(3, 1024)  # a process of its own would not share our lock
    return cli("--apply", *site.state_options, code=None).code
