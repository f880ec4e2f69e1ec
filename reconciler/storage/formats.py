"""A stored record's type, with the migrations that bring each earlier format up to it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from reconciler.storage.codec import decoded, encoded
from reconciler.storage.files import read_if_present, write_atomically
from reconciler.storage.records import DamagedError, encode_record, read_record

T = TypeVar("T")

Migration = Callable[[dict[str, Any]], dict[str, Any]]


class Format(Generic[T]):
    """The first migration turns format 1 into format 2, and so on. A new field with a default needs none.

    A file that lacks one of the `required` fields, or for which `check` raises a `ValueError`, is damaged.
    """

    def __init__(
        self,
        record: type[T],
        *,
        migrations: Sequence[Migration] = (),
        required: Sequence[str] = (),
        check: Callable[[T], object] = lambda _: None,
    ) -> None:
        self._record, self._migrations, self._required, self._check = record, migrations, required, check
        self.version = len(migrations) + 1

    def read(self, path: Path) -> T | None:
        """None when there is no such file. A newer format is refused by name."""
        return read_record(path, self.version, self._decode)

    def write(self, path: Path, value: T, *copies: Path) -> None:
        """Durably, and never over a newer format. A file that holds `value` stays as it is, in whatever format."""
        content = self._encode(value)
        for file in (path, *copies):
            if read_if_present(file) != content and not self._holds_in_earlier_format(file, content):
                write_atomically(file, content)

    def _holds_in_earlier_format(self, path: Path, content: bytes) -> bool:
        def is_same(data: dict[str, Any]) -> bool:
            return bool(data["version"] < self.version) and self._encode(self._decode(data)) == content

        try:
            return bool(read_record(path, self.version, is_same))
        except DamagedError:
            return False

    def _encode(self, value: T) -> bytes:
        return encode_record(self.version, encoded(value))

    def _decode(self, data: dict[str, Any]) -> T:
        for migrate in self._migrations[data["version"] - 1 :]:
            data = migrate(data)
        if missing := [name for name in self._required if name not in data]:
            raise KeyError(missing[0])
        value = decoded(self._record, data)
        self._check(value)
        return value
