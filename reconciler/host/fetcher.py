"""Getting a tree: from the vault where it vouches for the origin, else from its source, checked."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from reconciler.desired.state import State
from reconciler.desired.vendored import MEND, mismatch
from reconciler.host.vault import Vault
from reconciler.model import limits
from reconciler.model.errors import DegradedError, RefusedError
from reconciler.model.exclusions import as_first_released, is_excluded
from reconciler.model.inventory import Installed
from reconciler.model.lock import Pin
from reconciler.model.spec import Resource
from reconciler.model.tree import Tree, short
from reconciler.plan.candidates import Content, VaultState

if TYPE_CHECKING:
    from reconciler.sources.registry import Sources

_KEPT_BYTES = 32 * limits.MIB


class Fetcher:
    """Gets the trees of one desired state, or without one those of the vault. A context manager.

    It keeps the first few that it fetched in memory, so that the apply need not fetch them again.
    """

    def __init__(self, vault: Vault, state: State | None, *, offline: bool) -> None:
        self._vault, self._state, self._offline = vault, state, offline
        self._sources: dict[bool, Sources] = {}  # by whether they are offline
        self._kept: dict[str, Tree] = {}
        self._room = _KEPT_BYTES

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for sources in self._sources.values():
            sources.close()

    def pinned(self, name: str, pin: Pin, *, fetch: bool = True) -> Content:
        """Without `fetch`, only the vault and the cache are asked."""
        vaulted = self._vault.read(pin.digest)
        if vaulted and self._vault.vouches(pin.digest, pin.origin) and not _has_excluded_files(vaulted, pin):
            return Content(name, vaulted, pin)
        tree = self._keep(self._fetch(name, pin, offline=self._offline or not fetch))
        return Content(name, tree, pin, unvaulted="other_origin" if vaulted else self._absence(tree))

    def is_vaulted(self, pin: Pin) -> bool:
        """As far as can be told without reading it."""
        return self._vault.vouches(pin.digest, pin.origin) and self._vault.has(pin.digest)

    def fetch_side_by_side(self, pins: Iterable[Pin]) -> None:
        assert self._state
        self._sources.setdefault(False, self._state.sources()).fetch(pins)

    def local(self, resource: Resource) -> Content:
        assert self._state
        tree = self._state.local_tree(resource)
        if self._vault.read(tree.digest):
            return Content(resource.name, tree)
        return Content(resource.name, self._keep(tree), unvaulted=self._absence(tree))

    def installed(self, record: Installed, *, fetch: bool = True) -> Content:
        """A version that was installed before, with the approval that let it in."""
        if record.pin:
            content = self.pinned(record.name, record.pin, fetch=fetch)
        elif vaulted := self._vault.read(record.digest):
            content = Content(record.name, vaulted)
        else:
            tree = self.tree(record)
            content = Content(record.name, tree, unvaulted=self._absence(tree))
        return content._replace(earlier_approval=record.approval)

    def tree(self, record: Installed) -> Tree:
        """The bytes behind a record of the plan. Only those of its digest are ever returned."""
        tree = self._kept.get(record.digest) or self._vault.read(record.digest) or self._read_again(record)
        if tree is None or tree.digest != record.digest:
            message = f"the content {short(record.digest)} of '{record.name}' changed or is gone from the vault"
            raise DegradedError("damaged", message, "Run `reconcile --apply` with its source in reach.")
        return tree

    def _read_again(self, record: Installed) -> Tree | None:
        if self._state is None:
            return None
        if record.pin:
            return self._fetch(record.name, record.pin, offline=self._offline)
        resource = self._state.desired.resources.get(record.name)
        return self._state.local_tree(resource) if resource and resource.local else None

    def _fetch(self, name: str, pin: Pin, *, offline: bool) -> Tree:
        assert self._state
        if self._state.lock.get(name) == pin and (copy := self._state.vendored(name)):
            if copy.digest != pin.digest:
                raise RefusedError("blocked", mismatch(pin, copy), MEND)
            return copy
        return self._sources.setdefault(offline, self._state.sources(offline=offline)).checked_tree_of(name, pin)

    def _absence(self, tree: Tree) -> VaultState:
        return "damaged" if self._vault.path(tree.digest).exists() else "missing"

    def _keep(self, tree: Tree) -> Tree:
        self._room -= tree.size
        if self._room > 0:
            self._kept[tree.digest] = tree
        return tree


def _has_excluded_files(tree: Tree, pin: Pin) -> bool:
    """Under either reading of the patterns."""
    readings = (pin.exclude, as_first_released(pin.exclude))
    return all(any(is_excluded(file.path, patterns) for file in tree.files) for patterns in readings)
