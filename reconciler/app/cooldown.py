"""`policy.cooldown`: `update` takes no commit that is younger, which gives others time to find a bad one."""

import contextlib
import time
from collections.abc import Sequence

from reconciler.app.pinning import Fetched, Pinner
from reconciler.desired.lockfile import staleness
from reconciler.desired.state import State
from reconciler.model.errors import InputError
from reconciler.model.spec import Resource
from reconciler.sources.registry import Sources


class Cooldown:
    """It holds back only a pin that would move. A skill that is new, or that follows a new ref, gets the tip."""

    def __init__(self, state: State, sources: Sources, seconds: int) -> None:
        self._state, self._sources, self._pinner = state, sources, Pinner(state.desired, sources)
        self._cutoff = int(time.time()) - seconds if seconds else None
        self._aged: dict[str, str | None] = {}  # by the tip
        self.warnings: list[str] = []

    def fetch_ahead(self, resources: Sequence[Resource]) -> None:
        self._pinner.fetch_ahead(resources)
        if self._cutoff:
            self._pinner.fetch_ahead(resources, self._revision_for)

    def newest(self, resource: Resource) -> Fetched:
        old, revision = self._state.lock.get(resource.name), self._revision_for(resource)
        if old is None or revision == self._tip(resource):
            fetched = self._pinner.newest(resource, old)
            if self._cutoff and old and old.digest != fetched.pin.digest and not self._sources.of_pin(old).history:
                self.warnings.append(
                    f"{resource.name}: its source gives no dates, so policy.cooldown cannot hold it back"
                )
            return fetched
        stays = revision == old.commit
        fetched = self._pinner.pinned(resource, old) if stays else self._pinner.newest(resource, old, revision)
        with contextlib.suppress(InputError):  # what is wrong with a commit that is not taken can wait too
            if self._pinner.newest(resource, old).pin.digest != fetched.pin.digest:
                age = self._state.desired.policy.cooldown
                self.warnings.append(f"{resource.name}: a change younger than {age} waits; --ignore-cooldown takes it")
        return fetched

    def _tip(self, resource: Resource) -> str:
        _, ref = self._state.desired.source_of(resource)
        return self._sources.of_index(self._state.desired.index_of(resource)).latest(ref)

    def _revision_for(self, resource: Resource) -> str:
        """The newest that is old enough, and never one before the pin."""
        old, tip = self._state.lock.get(resource.name), self._tip(resource)
        if self._cutoff is None or old is None or staleness(resource, old, self._state.desired):
            return tip
        history = self._sources.of_pin(old).history
        if history is None:
            return tip
        if tip not in self._aged:
            self._aged[tip] = history.as_of(tip, self._cutoff)
        aged = self._aged[tip]
        if aged is None:
            return old.commit
        was_rewritten = not history.descends(tip, old.commit)
        return aged if was_rewritten or history.descends(aged, old.commit) else old.commit
