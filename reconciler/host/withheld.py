"""What each proxy last kept from its agent. Proxies write these files, so the store's lock does not cover them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from reconciler.model.address import MCP_SERVER, Address
from reconciler.model.errors import Fault, disk_fault
from reconciler.model.inventory import Inventory
from reconciler.storage.formats import Format
from reconciler.storage.records import DamagedError
from reconciler.storage.store import Store


class Withheld(NamedTuple):
    server: Address
    tool: str  # or the server's instructions
    reason: str

    @property
    def remedy(self) -> str:
        update = f"reconcile update {self.server.full_name} --run-servers"
        return f"The agent's next start checks it again. If its wording changed, review that: {update}"


class _Record(NamedTuple):
    digest: str  # of the approved server; a record of another version says nothing of this one
    reasons: Mapping[str, str]


_FORMAT = Format(_Record)


def record_withheld(store: Store, server: Address, digest: str, reasons: Mapping[str, str]) -> None:
    if reasons:
        _FORMAT.write(_file(store, server), _Record(digest, dict(reasons)))
    else:
        _file(store, server).unlink(missing_ok=True)


def read_withheld(store: Store, inventory: Inventory, errors: list[Fault]) -> Iterator[Withheld]:
    for address, owned in sorted(inventory.values.items()):
        try:
            record = _FORMAT.read(_file(store, address)) if address.kind == MCP_SERVER else None
        except DamagedError as error:
            errors += error.faults
        except OSError as error:
            errors.append(disk_fault(error))
        else:
            if record and record.digest == owned.version:
                yield from (Withheld(address, tool, reason) for tool, reason in sorted(record.reasons.items()))


def _file(store: Store, server: Address) -> Path:
    return store.root / "withheld" / f"{server.label}.json"
