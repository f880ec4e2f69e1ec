"""The bases that a pull request adds, moves or drops. What they bring is reviewed as if it were the state's own."""

from collections.abc import Iterator, Mapping, Sequence

from reconciler.desired.bases import mirror_of
from reconciler.desired.state import State
from reconciler.desired.tips import EVERY_HOST, read_tip
from reconciler.model.bases import BasePin
from reconciler.model.errors import Fault
from reconciler.model.spec import Policy
from reconciler.model.tree import short
from reconciler.model.trust import TrustChange
from reconciler.review.results import Judged


def base_changes(before: Sequence[BasePin], state: State) -> Iterator[TrustChange]:
    earlier = {pin.spec.location: pin for pin in before}
    for position, new in enumerate(state.pins.bases):
        old, place = earlier.pop(new.spec.location, None), state.desired.places.get(f"extends/{position}")
        if old is None:
            yield TrustChange(new.spec.name, "new base", True, None, _described(new), place)
        elif old.spec != new.spec:
            yield TrustChange(new.spec.name, "base's source changed", True, _described(old), _described(new), place)
        elif old != new:
            is_forward = _descends(state, new, old)
            what = "base moved" if is_forward else "base moved back, or to another line of history"
            yield TrustChange(new.spec.name, what, not is_forward, short(old.commit), short(new.commit), place)
    for old in earlier.values():
        yield TrustChange(old.spec.name, "base removed, with its revocations", True, _described(old))


def revoked_at_tips(state: State, judged: Mapping[str, Judged]) -> Iterator[Fault]:
    """Only warnings, so that a tip which is down or ahead keeps no pull request from being merged."""
    for spec in dict.fromkeys(base.pin.spec for base in state.every_base()):
        reading = read_tip(spec, state.base)
        for fault in reading.faults:
            yield Fault("base_tip", f"the tip of the base {spec.url} could not be read: {fault}", fault.remedy)
        policy = Policy(revoked=tuple(reading.revoked.get(EVERY_HOST, ())))
        for name, each in judged.items():
            if policy.revokes(name, each.digest) and not each.decision.revoked:
                message = f"the tip of the base {spec.url} revokes '{name}', so hosts will hold it as blocked"
                remedy = f"Take it out or, if the base declares it, run `reconcile update {spec.name}`."
                yield Fault("base_tip", message, remedy, state.desired.place_of(name))


def _described(pin: BasePin) -> str:
    words = (pin.spec.url, pin.spec.path, pin.spec.ref and f"on {pin.spec.ref}", f"at {short(pin.commit)}")
    return " ".join(filter(None, words))


def _descends(state: State, new: BasePin, old: BasePin) -> bool:
    mirror = mirror_of(new.spec, state.base, offline=True)
    with mirror.objects:
        return mirror.is_ancestor(old.commit, new.commit)
