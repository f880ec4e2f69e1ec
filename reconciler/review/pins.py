"""Telling a lock that a command wrote from one that a person edited."""

import re
from collections.abc import Iterator

from reconciler.audit import ruleset
from reconciler.desired.lockfile import stale_faults, staleness
from reconciler.desired.state import State
from reconciler.model.errors import Fault, Place
from reconciler.model.findings import Verdict, worst
from reconciler.model.gated import bare_name, entry_path
from reconciler.model.lock import LOCK_FILE, Pin
from reconciler.model.tree import short
from reconciler.review.base import Base
from reconciler.review.results import Objection, Objections

_EDITED = "The lock was edited. Pin it again."
_BLOCK = re.compile(rb"""( *)["']?(\S.*?)["']?:\s*""")


def lock_places(state: State) -> dict[str, Place]:
    """The line of each pin's digest. It changes with the content, so a note there shows in the diff."""
    file, lines, keys = state.folder.label(LOCK_FILE), {}, list[str]()
    for number, line in enumerate((state.folder.read(LOCK_FILE) or b"").split(b"\n"), 1):
        if block := _BLOCK.fullmatch(line):
            keys[len(block[1]) // 2 :] = [block[2].decode(errors="replace")]
        elif line.lstrip().startswith(b"digest:"):
            lines[tuple(keys)] = number
    scopes = {name: ("overrides", group) for name, group in state.owners.items()}
    return {name: Place(file, lines.get((*scopes.get(name, ()), *entry_path(name)))) for name in state.lock}


def fresh_pins(state: State, base: Base | None, places: dict[str, Place], found: Objections) -> dict[str, Pin]:
    """The pins that answer their declarations. No other is fetched, since its URL may not be allowed."""
    if state.lock_faults:
        found.errors += state.lock_faults
        return {}
    desired, lock, fresh = state.desired, dict(state.lock), {}
    for name, pin in state.lock.items():
        resource = desired.resources.get(name)
        if resource is None or not resource.index_name:
            continue
        url, _ = desired.source_of(resource)
        old = base.lock.get(name) if base else None
        if base and pin.url not in (url, old and old.url):
            # The lock moved and the index did not follow, which is the reverse of a forgotten `lock`.
            reason = f"the lock's url is not that of the index '{resource.index_name}'"
            found.held.append(Objection(name, "blocked", reason, "update", _EDITED, places[name]))
            lock[name] = pin._replace(url=url)
        elif not staleness(resource, pin, desired):
            fresh[name] = pin
    file = Place(state.folder.label(LOCK_FILE))
    found.errors += [fault._replace(place=fault.place or file) for fault in stale_faults(desired, lock, state.servers)]
    return fresh


def forgeries(name: str, pin: Pin, digest: str, called: str | None, verdict: Verdict) -> Iterator[Objection]:
    """Where the pin differs from what upstream and the audit give."""
    if digest != pin.digest:
        reason = f"the lock has the digest {short(pin.digest)}, and upstream gives {short(digest)}"
    elif called not in (None, bare_name(name)):
        reason = f"the pinned content is called '{called}'"
    elif pin.verdict != verdict and pin.ruleset == ruleset():
        reason = f"the lock has the verdict {pin.verdict}, and the same rules give {verdict}"
    else:
        return
    yield Objection(name, "blocked", reason, "update", _EDITED)


def rewrites(name: str, pin: Pin, old: Pin, verdict: Verdict) -> Iterator[Objection]:
    """What no command does to the pin of content that the base has too."""
    same_old_rules = pin.ruleset in (old.ruleset, "") and pin.ruleset != ruleset()
    if same_old_rules and pin.verdict not in (verdict, old.verdict):
        reason = f"the lock's verdict went from {old.verdict} to {pin.verdict} under no new rules"
        yield Objection(name, "blocked", reason, "update", _EDITED)
    if old.llm_verdict and worst([old.llm_verdict, pin.llm_verdict]) != (pin.llm_verdict or "PASS"):
        reason = f"the model's verdict on this content was {old.llm_verdict}, and the lock no longer says so"
        yield Objection(name, "blocked", reason, None, f"Put `llm_verdict: {old.llm_verdict}` back in its block.")


def outdated_verdict(name: str, pin: Pin, verdict: Verdict, place: Place | None) -> Iterator[Fault]:
    if pin.verdict != verdict and pin.ruleset != ruleset():
        message = f"'{name}' is {verdict} under today's rules; the lock says {pin.verdict} under other rules"
        yield Fault("other_rules", message, "Today's verdict decides. `reconcile lock` records it.", place)
