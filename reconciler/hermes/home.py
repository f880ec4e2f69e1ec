"""The places in a Hermes home."""

import os
from pathlib import Path
from typing import NamedTuple

from reconciler.model.errors import InputError, Place
from reconciler.storage.store import Store


class Home(NamedTuple):
    root: Path

    @classmethod
    def locate(cls, path: Path | str | None = None) -> "Home":
        """`path`, else `HERMES_HOME`, else `~/.hermes`."""
        chosen = path or os.environ.get("HERMES_HOME", "").strip() or "~/.hermes"
        root = Path(os.path.abspath(os.path.expanduser(chosen)))
        if os.path.lexists(root) and not os.path.isdir(root):
            raise InputError("usage", "the home is not a directory", "Correct --home or HERMES_HOME.", Place(str(root)))
        return cls(root)

    @property
    def skills(self) -> Path:
        return self.root / "skills"

    @property
    def config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def store(self) -> Store:
        return Store(self.root)

    @property
    def ours(self) -> Path:
        """The store's directory, outside every directory in which Hermes looks for skills."""
        return self.store.root

    @property
    def injected(self) -> Path:
        return self.store.injected

    def saved_variables(self) -> dict[str, str]:
        """Those that its `.env` sets. A file that cannot be read sets none, so each is reported as unset."""
        from dotenv import dotenv_values

        try:
            saved = dotenv_values(self.root / ".env", interpolate=False, encoding="utf-8-sig")
        except (OSError, UnicodeError):
            return {}
        return {name: value for name, value in saved.items() if value}
