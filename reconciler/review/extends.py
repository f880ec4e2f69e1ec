"""The bases that a pull request adds, moves or drops. What they bring is reviewed as if it were the state's own."""

from collections.abc import Iterator, Sequence

from reconciler.desired.bases import mirror_of
from reconciler.desired.state import State
from reconciler.model.bases import BasePin
from reconciler.model.tree import short
from reconciler.model.trust import TrustChange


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


def _described(pin: BasePin) -> str:
    words = (pin.spec.url, pin.spec.path, pin.spec.ref and f"on {pin.spec.ref}", f"at {short(pin.commit)}")
    return " ".join(filter(None, words))


def _descends(state: State, new: BasePin, old: BasePin) -> bool:
    mirror = mirror_of(new.spec, state.base, offline=True)
    with mirror.objects:
        return mirror.is_ancestor(old.commit, new.commit)
