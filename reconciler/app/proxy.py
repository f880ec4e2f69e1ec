"""`proxy`: what an agent starts in place of an MCP server. It serves what the host's last apply approved."""

import contextlib
import gc
import os
from collections.abc import Mapping
from pathlib import Path

from reconciler.hermes.home import Home
from reconciler.host.applied import FILE as APPLIED_FILE, read_applied
from reconciler.host.recovery import current_inventory
from reconciler.host.withheld import record_withheld
from reconciler.kinds.mcp_server.content import pin_in, server_in
from reconciler.model.address import HOME, MCP_SERVER, Address
from reconciler.model.errors import InputError, ReconcilerError, did_you_mean
from reconciler.model.inventory import Admission
from reconciler.storage.store import Store

_STOPS_AT_A_FAILED_SERVER = ("codex",)


def proxy(name: str, home_folder: Path | str | None = None, target: str = HOME) -> None:
    """Returns when the agent is done with it. Raises a `RefusedError` once the server is no longer approved."""
    from reconciler.servers.proxy import serve

    gc.freeze()  # or collecting the SDK's models adds half a second to the exit
    store = Home.locate(home_folder).store
    address = Address(target, MCP_SERVER, name.removeprefix(f"{MCP_SERVER}/"))
    inventory = current_inventory(store)
    owned = inventory.values.get(address)
    if owned is None or owned.admission is None:
        names = inventory.values_on(target, MCP_SERVER)
        remedy = did_you_mean(address.name, names, "Declare and approve it, and run `reconcile --apply`.")
        raise InputError("not_found", f"{store.home} has no approved MCP server {address.label}", remedy)
    if os.environ.get("DOCKER_HOST") == "${DOCKER_HOST}":  # what Hermes passes for a variable that is not set
        del os.environ["DOCKER_HOST"]
    content, record = owned.admission.content, inventory.targets.get(target)
    outlasts_failure = record is not None and record.agent in _STOPS_AT_A_FAILED_SERVER
    watch = _StoreWatch(store, address, owned.admission)
    serve(server_in(content, address.name), pin_in(content), watch, outlasts_failure=outlasts_failure)


class _StoreWatch:
    """Reads the records again only when one of them has been replaced."""

    def __init__(self, store: Store, address: Address, admission: Admission) -> None:
        self._store, self._address, self._digest = store, address, admission.digest
        self._files = (store.inventory_file, store.root / APPLIED_FILE)
        self._stamps: list[tuple[int, int, int]] = []
        self._refusal: str | None = None

    def refusal(self) -> str | None:
        try:
            stamps = [(info.st_ino, info.st_ctime_ns, info.st_size) for info in map(os.stat, self._files)]
            if stamps != self._stamps:
                self._stamps, self._refusal = stamps, self._read_refusal()
        except (OSError, ReconcilerError) as error:
            return f"the host's records cannot be read, so a revocation would go unseen: {error}"
        return self._refusal

    def record(self, withheld: Mapping[str, str]) -> None:
        with contextlib.suppress(OSError, ReconcilerError):  # it is withheld all the same
            record_withheld(self._store, self._address, self._digest, withheld)

    def _read_refusal(self) -> str | None:
        applied, name = read_applied(self._store), self._address.full_name
        if applied and applied.desired.policy.revokes(name, self._digest):
            return f"{name} is revoked"
        owned = current_inventory(self._store).values.get(self._address)
        if owned is None:
            return f"{name} is no longer approved for this host"
        return None if owned.version == self._digest else f"another version of {name} is approved, so start it again"
