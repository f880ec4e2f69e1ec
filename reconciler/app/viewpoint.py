"""From the files of a desired state to what one host gets of it: with its bases, and its groups' overrides."""

from collections.abc import Iterator
from functools import cached_property

from reconciler.app.requests import Request, Revision
from reconciler.desired.bases import with_bases
from reconciler.desired.state import State
from reconciler.host.applied import Applied, read_applied_if_whole
from reconciler.host.inventory import read_inventory
from reconciler.model.bases import BaseTip
from reconciler.model.errors import InputError, ReconcilerError
from reconciler.model.groups import circular, excluded_by
from reconciler.model.spec import Desired
from reconciler.storage.store import Store


class Viewpoint:
    """That of a host or, unless `is_host`, of someone who is in no group and sees every group's overrides."""

    def __init__(self, request: Request, store: Store, *, is_host: bool = True) -> None:
        self.request, self.store, self.is_host = request, store, is_host

    @cached_property
    def applied(self) -> Applied | None:
        return read_applied_if_whole(self.store)

    @property
    def last_tips(self) -> tuple[BaseTip, ...]:
        return self.applied.tips if self.applied else ()

    @cached_property
    def host(self) -> str:
        return self.request.host or read_inventory(self.store).host_name()

    def groups_in(self, desired: Desired) -> frozenset[str]:
        if not (self.is_host and desired.groups):
            return frozenset()
        return desired.groups_of(self.host, self.request.groups or ())

    def completing(self, revision: Revision) -> Iterator[Revision]:
        """A state's own revocations do not wait for its bases, so it is yielded without them first."""
        state = revision.state
        assert state
        if state.is_partial:
            partial = revision._replace(state=self._view_of(self._with_known_groups(state)))
            yield partial
            try:
                state = with_bases(state, offline=self.request.offline)
            except ReconcilerError as error:
                pins = tuple(pin for pin in state.written.bases if pin.spec in state.desired.extends)
                yield partial._replace(error=error, bases=pins)
                return
        faults = list(state.disagreements(self.groups_in(state.desired))) if state.desired.overrides else []
        yield revision._replace(
            state=self._view_of(state),
            bases=tuple(base.pin for base in state.every_base()),
            error=InputError.of(faults) if faults else None,
        )

    def _with_known_groups(self, state: State) -> State:
        """A partial state lacks its bases' groups. It keeps those whose hosts are certain, by what was applied."""
        own, applied = state.desired.groups, self.applied
        has_same_bases = applied is not None and set(state.written.bases) <= {tip.pin for tip in applied.tips}
        groups = {**(applied.desired.groups if applied and has_same_bases else {}), **own}
        if circular(groups) or not has_same_bases:
            groups = {name: patterns for name, patterns in own.items() if not excluded_by(patterns)}
        data = {**state.desired.data, "groups": groups}
        return state._replace(desired=Desired.from_data(data, state.desired.places))

    def _view_of(self, state: State) -> State:
        if self.is_host and state.desired.overrides:
            return state.for_groups(self.groups_in(state.desired))
        return state
