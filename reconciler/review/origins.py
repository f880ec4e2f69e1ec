"""The content of a pin, and what can be proved of where it came from."""

from reconciler.desired.state import State
from reconciler.desired.vendored import MEND, mismatch, path_of
from reconciler.desired.vendoring import pins_to_vendor
from reconciler.model.errors import DegradedError, Fault, InputError, Place, ReconcilerError, RefusedError
from reconciler.model.lock import Lock, Pin
from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.review.base import Base
from reconciler.review.results import Objection, Objections
from reconciler.sources.registry import Sources


class Origins:
    """A vendored copy proves only its digest. Where it came from is still upstream's to say, while upstream answers."""

    def __init__(self, state: State, base: Base | None, sources: Sources, found: Objections) -> None:
        self._state, self._base, self._sources, self._found = state, base, sources, found
        self._vendored: set[str] = set()
        self.unproven_arrivals: list[str] = []
        self._unproven: dict[str, list[str]] = {}  # by reason

    def verify_copies(self, pins: Lock) -> None:
        for name, pin in pins_to_vendor(self._state, pins).items():
            place = Place(self._state.folder.label(path_of(name, self._state.owners.get(name))))
            try:
                copy = self._state.vendored(name)
            except InputError as error:
                self._found.errors += error.faults
                continue
            if copy is None:
                self._found.errors.append(Fault("stale_lock", f"'{name}' has no vendored copy", MEND, place))
            elif copy.digest != pin.digest:
                self._found.held.append(Objection(name, "blocked", mismatch(pin, copy), None, MEND, place))
            else:
                self._vendored.add(name)

    def fetch(self, pins: Lock) -> None:
        """With the versions that they replace, for the diffs."""
        earlier = [self._base.pin(name) for name in pins] if self._base else []
        self._sources.fetch([*pins.values(), *filter(None, earlier)], afresh=True)

    def tree(self, name: str, pin: Pin) -> Tree:
        try:
            # Asked first, or an earlier fetch could vouch for a commit that the ref has lost.
            latest = self._sources.of_pin(pin).latest(pin.ref)
            self._require_served(name, pin, latest)
            return self._sources.upstream_tree_of(name, pin)
        except ReconcilerError as error:
            if name not in self._vendored or (self._is_new(name, pin) and not isinstance(error, DegradedError)):
                raise
            if self._is_new(name, pin):
                self.unproven_arrivals.append(name)
            self._unproven.setdefault(error.faults[0].message, []).append(name)
            return self._state.vendored(name) or self._sources.tree_of(name, pin)

    def report(self) -> None:
        for reason, names in self._unproven.items():
            message = f"the vendored {some(names, 3)} matches the lock, and its origin is not proven: {reason}"
            remedy = "Nothing shows that it came from that source. Read it as you would a local skill."
            self._found.warnings.append(Fault("unproven_origin", message, remedy))

    def _require_served(self, name: str, pin: Pin, latest: str) -> None:
        """A source with no history vouches only for what it offers now, whatever the cache has."""
        source = self._sources.of_pin(pin)
        if source.history is None:
            offered = source.offers(pin.ref, latest, pin.path).get(name, ())
            if pin.origin not in (offer.origin for offer in offered):
                raise RefusedError("not_served", f"{pin.url} no longer serves '{name}' as it was pinned")

    def _is_new(self, name: str, pin: Pin) -> bool:
        """Whether this very change brings it. Upstream must then have it, if it answers at all."""
        old = self._base.pin(name) if self._base else pin
        return old is None or (old.origin, old.digest) != (pin.origin, pin.digest)
