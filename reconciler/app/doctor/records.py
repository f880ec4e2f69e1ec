"""Checks of what we keep in a home, and of the desired state that it follows."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from reconciler.app.doctor import machine
from reconciler.app.doctor.checks import Result, ok, problem, warning
from reconciler.app.following import follow
from reconciler.app.requests import Request
from reconciler.desired.lockfile import stale_faults
from reconciler.desired.revocations import revocation_faults
from reconciler.hermes.home import Home
from reconciler.hermes.workers import all_workers
from reconciler.host.ad_hoc import read_ad_hoc
from reconciler.host.applied import read_applied
from reconciler.host.attempts import read_attempt
from reconciler.host.generations import generation_numbers, read_generation
from reconciler.host.inventory import read_inventory, read_inventory_checked
from reconciler.host.revoked_copies import is_revoked_copy
from reconciler.host.staging import staging_places
from reconciler.host.targets import recorded_targets
from reconciler.host.vault import Vault
from reconciler.kinds.registry import tree_kinds
from reconciler.kinds.skill.projection import is_code
from reconciler.model.address import SKILL
from reconciler.model.errors import InputError
from reconciler.model.inventory import Installed
from reconciler.model.text import count, some
from reconciler.model.tree import short
from reconciler.plan.changes import Hold, address_of

APPLY = "Run `reconcile --apply`."
_GENERATIONS_CHECKED = 10  # the newest, which `gc` keeps; `history` names any other that is damaged


def desired_state(request: Request, home: Home) -> Iterator[Result]:
    """A host need not have one at hand, so none is missed unless it was named."""
    with ExitStack() as resources:
        try:
            revision = follow(request, home.store).open_revision(home, resources)
        except InputError as error:
            if error.code == "no_state" and not request.state:
                return
            raise
        if revision.error:
            raise revision.error
        if state := revision.state:
            if faults := [
                *(state.lock_faults or stale_faults(state.desired, state.lock, state.servers)),
                *revocation_faults(state),
            ]:
                raise InputError.of(faults)
            yield ok(f"{revision.source} is valid, and its lock is fresh")


def inventory(home: Home) -> Iterator[Result]:
    found, from_spare = read_inventory_checked(home.store)
    read_applied(home.store)  # each of these raises when its file is damaged, or is of a newer format
    generations = generation_numbers(home.store)
    for number in generations[-_GENERATIONS_CHECKED:]:
        read_generation(home.store, number)
    if from_spare:
        yield warning("it is damaged or missing, so a copy of it is in use", APPLY)
    else:
        skills = sum(address.kind == SKILL for address in found.trees)
        yield ok(f"{count(skills, 'managed skill')}, {count(len(generations), 'generation')}")


def vault(home: Home) -> Iterator[Result]:
    entries = Vault(home.store)
    needed = {skill.pin.digest: name for name, skill in read_ad_hoc(home.store).items()}
    needed |= {tree.digest: tree.name for tree in read_inventory(home.store).trees.values()}
    digests = sorted({*entries.digests(), *needed})
    broken = [digest for digest in digests if entries.read(digest) is None]
    if in_use := [needed[digest] for digest in broken if digest in needed]:
        remedy = "Run `reconcile --apply` with its source in reach, or vet an ad hoc skill again."
        yield problem("degraded", f"the entry of {some(in_use)} is missing or damaged", remedy)
    if unused := [short(digest) for digest in broken if digest not in needed]:
        message = f"the entry {some(unused)} is damaged, and a rollback may need it"
        yield warning(message, "`reconcile gc --keep 1` drops it.")
    if not broken:
        yield ok(f"{count(len(digests), 'entry', 'entries')} verified")


def last_apply(home: Home) -> Iterator[Result]:
    attempt, stored = read_attempt(home.store), read_inventory(home.store)
    targets = recorded_targets(home.store, stored).values()
    staged = [place for target in targets for kind in tree_kinds() for place in staging_places(kind, target)]
    if stored.intent:
        yield warning("an apply is running or was interrupted", f"{APPLY} It finishes the job.")
    elif left := [str(place) for place in staged if os.path.lexists(place)]:
        message = f"an apply is running, was interrupted or could not clear {some(left, 2)}"
        yield warning(message, f"{APPLY} It names any file that only its owner can delete.")
    if attempt is None:
        yield ok("none is on record in this home")
        return
    if attempt.errors:
        yield problem("degraded", f"it failed: {some(attempt.errors, 2)}", f"Mend that. {APPLY}")
    holds = [hold for hold in attempt.held if hold.code != "paused" and not is_revoked_copy(hold)]
    if holds:
        names = some([f"{address_of(hold).label} ({hold.code})" for hold in holds])
        yield problem("held", f"it held {names}", "`reconcile status` says how to clear each.")
    if not (holds or attempt.errors):
        yield ok("it ended with no error and held nothing")


def pause(home: Home) -> Iterator[Result]:
    if why := read_inventory(home.store).paused:
        yield problem("held", f"applies are paused: {why}", Hold.pause(why).remedy)
    else:
        yield ok("applies are not paused")


def sandbox(home: Home) -> Iterator[Result]:
    entries, applied = Vault(home.store), read_applied(home.store)
    records = [tree for tree in read_inventory(home.store).trees.values() if tree.sandbox]
    installed = {tree.name: tree.digest for tree in records}
    ad_hoc = {
        name: skill.pin.digest
        for name, skill in read_ad_hoc(home.store).items()
        if applied is None or applied.desired.tier_of(skill.pin.url).sandbox
    }
    trees = ((name, entries.read(digest)) for name, digest in sorted((ad_hoc | installed).items()))
    with_code = [name for name, tree in trees if tree is None or any(map(is_code, tree.files))]
    if not with_code:
        yield ok("no sandboxed skill has code, so no container engine is needed")
        return
    yield from machine.container_engine(some(with_code, 3))
    yield from _stand_ins([record for record in records if record.name in with_code])


def _stand_ins(records: Sequence[Installed]) -> Iterator[Result]:
    lost = sorted({record.name for record in records if not (record.run_by and os.access(record.run_by[0], os.X_OK))})
    if lost:
        yield from machine.program(some(lost, 3))
    elif records:
        yield ok(f"stand-ins call {records[0].run_by[0]}")


def workers(home: Home) -> Iterator[Result]:
    from reconciler.hermes.api import FALLBACK_KEY_VARIABLE

    for name, worker in sorted(all_workers(home).items()):
        variables = (worker.api_key_env, FALLBACK_KEY_VARIABLE)
        if found := next((variable for variable in variables if os.environ.get(variable, "").strip()), None):
            yield ok(f"{name} has its key in {found}")
        else:
            remedy = f"Set {worker.api_key_env} to the gateway's API_SERVER_KEY wherever its tasks start."
            yield warning(f"{name} has no key: neither {' nor '.join(variables)} is set", remedy)
