"""The last applied state, read back as a desired state whose local skills come from the vault."""

from reconciler.desired.state import State
from reconciler.desired.vendored import ATTRIBUTES, HEADER, VAULT
from reconciler.host.applied import Applied, snapshot_file
from reconciler.host.vault import Vault
from reconciler.model.errors import DegradedError
from reconciler.model.spec import Resource
from reconciler.model.tree import Tree
from reconciler.plan.gate import revoked_error
from reconciler.storage.files import read_if_present
from reconciler.storage.store import Store


def last_good_state(store: Store, applied: Applied) -> State:
    return State(_AppliedFolder(store, applied), {}, applied.desired, applied.lock, applied.base, (), applied.servers)


class _AppliedFolder:
    def __init__(self, store: Store, applied: Applied) -> None:
        self._store, self._applied = store, applied

    def label(self, name: str = "") -> str:
        return f"the last applied {name or 'state'}"

    def names(self) -> list[str]:
        return [VAULT] if self._applied.vendored else []

    def read(self, name: str) -> bytes | None:
        if name == ATTRIBUTES:
            return HEADER  # it stays known as vendored, though its copies are not at hand
        indexes = self._applied.desired.indexes.values()
        index = next((index for index in indexes if index.snapshot == name), None)
        return read_if_present(snapshot_file(self._store, index.name)) if index else None

    def local_file(self, path: str) -> bytes | None:
        text = self._applied.attachments.get(path)
        return None if text is None else text.encode()

    def local_tree(self, resource: Resource) -> Tree:
        digest = self._applied.local.get(resource.name)
        tree = Vault(self._store).read(digest) if digest else None
        if tree is None and digest in self._applied.desired.policy.revoked:
            raise revoked_error(resource.name)
        if tree is None:
            raise DegradedError("damaged", "it is not in the vault", "Apply a good revision.")
        return tree

    def revision(self, content: str) -> str | None:
        return self._applied.revision
