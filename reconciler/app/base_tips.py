"""The revocations at the tip of each base, which wait for nobody's `update`."""

from collections.abc import Iterator
from pathlib import Path

from reconciler.app.requests import Revision
from reconciler.app.viewpoint import Viewpoint
from reconciler.desired.tips import read_tip
from reconciler.model.bases import BasePin, BaseTip, revoked_at
from reconciler.model.errors import Fault
from reconciler.plan.changes import Notices


def with_tips(revision: Revision, viewpoint: Viewpoint) -> Iterator[Revision]:
    """Yields after each base. Those of the applied state are read too, since the host may have to keep to it."""
    known = {tip.pin.spec.location: tip for tip in viewpoint.last_tips}
    ours = {pin.spec.location: pin for pin in reversed(revision.bases)}
    followed = revision.state or viewpoint.applied
    assert followed
    groups, notices = viewpoint.groups_in(followed.desired), revision.notices
    is_usable = revision.state is not None and revision.error is None
    for location, pin in ({location: tip.pin for location, tip in known.items()} | ours).items():
        known[location], trouble = _tip(pin, known.get(location), followed.base, groups, viewpoint)
        if location in ours or not is_usable:
            notices = notices.then(trouble)
        state = revision.state
        if state:
            revoked = revoked_at(tip for each, tip in known.items() if each in ours)
            state = state._replace(desired=state.desired.revoking_at_tips(revoked))
        yield revision._replace(state=state, tips=tuple(known.values()), notices=notices)


def _tip(
    pin: BasePin, last: BaseTip | None, start: Path, groups: frozenset[str], viewpoint: Viewpoint
) -> tuple[BaseTip, Notices]:
    request, earlier = viewpoint.request, last.revoked if last else {}
    keeping = f"the revocations of the base {pin.spec.url} are the last ones known"
    if request.offline:
        return BaseTip(pin, earlier), Notices(warnings=(f"{keeping}, since this run is offline",))
    reading = read_tip(pin.spec, start)
    revoked = {entry: why for group in ("", *sorted(groups)) for entry, why in reading.revoked.get(group, {}).items()}
    # Nobody has signed the tip, so on a host that checks signatures it can revoke and cannot take that back.
    is_bound = request.allowed_signers is not None and last is not None and last.pin.commit == pin.commit
    if reading.faults or is_bound:
        revoked = {**earlier, **revoked}
    errors = (Fault(fault.code, f"{keeping}: {fault}", fault.remedy) for fault in reading.faults)
    return BaseTip(pin, revoked), Notices(errors=tuple(errors))
