"""Which tools the agent is offered: the allowed ones that are still as they were approved."""

from collections.abc import Awaitable, Callable, Mapping

import anyio

from reconciler.model.errors import ReconcilerError
from reconciler.model.server import INSTRUCTIONS, Definition, ServerPin, digest_of_data
from reconciler.servers.startup import Startup
from reconciler.servers.tools import read_tools
from reconciler.servers.upstream import Upstream

CHANGED = "changed since it was locked"
MISSING = "no longer listed by the server"
UNCHECKED = "not checked"
UNPINNED = "not in the lock"
_PAUSE_SECONDS = 0.05  # some servers announce a change whenever they are listed


class ToolOffer:
    def __init__(self, startup: Startup, pin: ServerPin, record: Callable[[Mapping[str, str]], None]) -> None:
        self._startup = startup
        self._pin = pin
        self._record = record
        self._progress = anyio.Event()  # set and replaced whenever either count below grows
        self._wanted = 1  # the number of times that a listing was called for
        self._listed = 0  # how many of those came before the last listing began
        self._failed = False
        self._has_given_up = False
        self.tools: dict[str, Definition] = {}
        self.withheld: dict[str, str] = {}

    def doubt(self) -> None:
        """Have the server listed again."""
        self._wanted += 1
        self._wake()

    def give_up(self, error: ReconcilerError) -> None:
        """For a server that never started."""
        self.withheld = dict.fromkeys(self._startup.server.tools, f"{UNCHECKED}, because {error}")
        self._record(dict(self.withheld))
        self._has_given_up = True
        self._wake()

    async def settled(self) -> None:
        """Wait for a listing that began after the last doubt."""
        if self._failed:
            self.doubt()
        wanted = self._wanted
        while self._listed < wanted and not self._has_given_up:
            await self._progress.wait()

    async def follow(self, upstream: Upstream, announce: Callable[[], Awaitable[None]]) -> None:
        """List the server now and after each doubt, and `announce` when the offer is no longer what it was."""
        while True:
            wanted, first, before = self._wanted, self._listed == 0, self.tools.keys()
            self.tools, withheld = await self._compare(upstream)
            if first or withheld != self.withheld:
                self.withheld = withheld
                self._record(dict(withheld))
            self._listed = wanted
            self._wake()
            if not first and self.tools.keys() != before:
                await announce()
            await anyio.sleep(_PAUSE_SECONDS)
            while self._listed == self._wanted:
                await self._progress.wait()

    async def _compare(self, upstream: Upstream) -> tuple[dict[str, Definition], dict[str, str]]:
        allowed = self._startup.server.tools
        withheld = {} if upstream.instructions == self._pin.instructions else {INSTRUCTIONS: CHANGED}
        try:
            live = await read_tools(upstream, self._startup)
        except ReconcilerError as error:
            self._failed = True
            return {}, withheld | dict.fromkeys(allowed, f"{UNCHECKED}, because {error}")
        self._failed = False
        reasons = {name: _reason(live.get(name), self._pin.tools.get(name)) for name in allowed}
        tools = {name: live[name] for name, reason in reasons.items() if reason is None}
        return tools, withheld | {name: reason for name, reason in reasons.items() if reason}

    def _wake(self) -> None:
        self._progress.set()
        self._progress = anyio.Event()


def _reason(live: Definition | None, pinned: Definition | None) -> str | None:
    if pinned is None:
        return UNPINNED
    if live is None:
        return MISSING
    # Not `==`, for which true is 1.
    return None if digest_of_data(live) == digest_of_data(pinned) else CHANGED
