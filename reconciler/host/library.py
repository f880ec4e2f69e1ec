"""Getting a pinned tree: from the vault where it vouches for the origin, else from upstream, checked."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from reconciler.host.vault import Vault
from reconciler.model import limits
from reconciler.model.errors import DegradedError, RefusedError
from reconciler.model.inventory import Installed
from reconciler.model.lock import Pin
from reconciler.model.tree import Tree, short
from reconciler.model.tree_rules import is_excluded
from reconciler.plan.inputs import VaultState

if TYPE_CHECKING:
    from reconciler.sources.mirror import Mirrors

_KEPT_BYTES = 32 * limits.MIB


class Library:
    """A context manager. It remembers how to get each tree again, and keeps only the first few in memory."""

    def __init__(self, vault: Vault, base: Path, *, offline: bool) -> None:
        self.vault, self._base, self._offline = vault, base, offline
        self.unvaulted: dict[str, VaultState] = {}
        self._mirrors: dict[bool, Mirrors] = {}
        self._kept: dict[str, Tree] = {}
        self._again: dict[str, Callable[[], Tree]] = {}
        self._room = _KEPT_BYTES

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for mirrors in self._mirrors.values():
            mirrors.close()

    def pinned(self, name: str, pin: Pin, *, fetch: bool = True) -> Tree:
        tree = self.vault.read(pin.digest)
        unexcluded = tree and pin.exclude and any(is_excluded(file.path, pin.exclude) for file in tree.files)
        if tree is not None and self.vault.vouches(pin.digest, pin.origin) and not unexcluded:
            return tree
        mirror = self._mirrors_for(offline=self._offline or not fetch).of(pin.url)

        def read() -> Tree:
            return checked(name, pin, mirror.tree(name, pin.origin, pin.ref, pin.exclude))

        fetched = read()
        self._note(fetched, read, vaulted=tree is not None)
        return fetched

    def local(self, read: Callable[[], Tree]) -> Tree:
        tree = read()
        if self.vault.read(tree.digest) is None:
            self._note(tree, read, vaulted=False)
        return tree

    def installed(self, record: Installed, *, fetch: bool = True) -> Tree:
        if record.pin:
            return self.pinned(record.name, record.pin, fetch=fetch)
        return self.tree(record)

    def tree(self, record: Installed) -> Tree:
        """A tree that was already got once, or that is in the vault."""
        tree = self._kept.get(record.digest) or self.vault.read(record.digest)
        if tree is None and (again := self._again.get(record.digest)):
            tree = again()
        if tree is None or tree.digest != record.digest:
            message = f"the content {short(record.digest)} of '{record.name}' changed or is gone from the vault"
            raise DegradedError("damaged", message, "Run `reconcile --apply` with its source in reach.")
        return tree

    def _note(self, tree: Tree, read: Callable[[], Tree], *, vaulted: bool) -> None:
        damaged = self.vault.path(tree.digest).exists()
        self.unvaulted[tree.digest] = "other_origin" if vaulted else "damaged" if damaged else "missing"
        self._room -= tree.size
        self._again[tree.digest] = read
        if self._room > 0:
            self._kept[tree.digest] = tree

    def _mirrors_for(self, *, offline: bool) -> "Mirrors":
        from reconciler.sources.mirror import Mirrors

        return self._mirrors.setdefault(offline, Mirrors(self._base, offline=offline))


def checked(name: str, pin: Pin, tree: Tree) -> Tree:
    """`tree`, if it is what the lock says that its origin gives."""
    if tree.digest != pin.digest:
        message = f"the lock has the digest {short(pin.digest)}, and {pin.url} gives {short(tree.digest)}"
        raise RefusedError("blocked", message, f"The lock was edited. Pin it again: reconcile update {name}")
    return tree
