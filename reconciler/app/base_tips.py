"""The revocations at the tip of each base, which wait for nobody's `update`."""

from collections.abc import Iterator

from reconciler.app.requests import Revision
from reconciler.app.viewpoint import Viewpoint
from reconciler.desired.tips import EVERY_HOST, TipReading, read_tip
from reconciler.model.bases import BasePin, BaseTip, revoked_at
from reconciler.model.errors import Fault
from reconciler.plan.changes import Notices


def with_tips(revision: Revision, viewpoint: Viewpoint) -> Iterator[Revision]:
    """Yields after each base. Those of the applied state are read too, since the host may have to keep to it."""
    known = {tip.pin.spec.location: tip for tip in viewpoint.last_tips}
    ours = {pin.spec.location: pin for pin in reversed(revision.bases)}
    notices = revision.notices
    for location, pin in ({location: tip.pin for location, tip in known.items()} | ours).items():
        known[location], trouble = _tip(pin, known.get(location), revision, viewpoint)
        if location in ours or revision.error:
            notices = notices.then(trouble)
        state = revision.state
        if state:
            revoked = revoked_at(tip for each, tip in known.items() if each in ours)
            state = state._replace(desired=state.desired.revoking_at_tips(revoked))
        yield revision._replace(state=state, tips=tuple(known.values()), notices=notices)


def _tip(pin: BasePin, last: BaseTip | None, revision: Revision, viewpoint: Viewpoint) -> tuple[BaseTip, Notices]:
    request, earlier, followed = viewpoint.request, last.revoked if last else {}, revision.state or viewpoint.applied
    keeping = f"the revocations of the base {pin.spec.url} are the last ones known"
    if request.offline:
        return BaseTip(pin, earlier), Notices(warnings=(f"{keeping}, since this run is offline",))
    assert followed
    reading = read_tip(pin.spec, followed.base)
    revoked = _revoked_here(reading, revision, viewpoint)
    # Nobody has signed the tip, so on a host that checks signatures it can revoke and cannot take that back.
    is_bound = request.allowed_signers is not None and last is not None and last.pin.commit == pin.commit
    if reading.faults or reading.doubt or is_bound:
        revoked = {**earlier, **revoked}
    errors = tuple(Fault(fault.code, f"{keeping}: {fault}", fault.remedy) for fault in reading.faults)
    doubt = f"the tip of the base {pin.spec.url} is not a valid state, so it lifts no revocation: {reading.doubt}"
    return BaseTip(pin, revoked), Notices(warnings=(doubt,) if reading.doubt and not errors else (), errors=errors)


def _revoked_here(reading: TipReading, revision: Revision, viewpoint: Viewpoint) -> dict[str, str]:
    if not viewpoint.is_host or reading.revoked.keys() <= {EVERY_HOST}:
        return dict(reading.revoked.get(EVERY_HOST, {}))
    states = (revision.state, viewpoint.applied if revision.error else None)
    tables = [state.desired.groups for state in states if state]
    return reading.revoked_for(viewpoint.host, viewpoint.request.groups or (), tables)
