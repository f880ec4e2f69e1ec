"""The places in a Hermes home."""

import os
from pathlib import Path
from typing import NamedTuple


class Home(NamedTuple):
    root: Path

    @classmethod
    def locate(cls, path: Path | str | None = None) -> "Home":
        """`path`, else `HERMES_HOME`, else `~/.hermes`."""
        chosen = path or os.environ.get("HERMES_HOME", "").strip() or "~/.hermes"
        return cls(Path(os.path.abspath(os.path.expanduser(chosen))))

    @property
    def skills(self) -> Path:
        return self.root / "skills"

    @property
    def config(self) -> Path:
        return self.root / "config.yaml"

    @property
    def ours(self) -> Path:
        """Everything that we store, outside every folder in which Hermes looks for skills."""
        return self.root / "reconciler"
