"""The key of everything that is wanted, observed, owned, changed or held."""

from typing import NamedTuple

HOME = "hermes"
"""The target that always exists: the home itself."""

SKILL = "skill"
TARGET = "target"  # the kind of a hold on a whole target


class Address(NamedTuple):
    target: str
    kind: str
    name: str

    def __str__(self) -> str:
        return "/".join(self)

    @classmethod
    def parse(cls, text: str) -> "Address":
        return cls(*text.split("/", 2))

    @property
    def label(self) -> str:
        return self.name if self.kind == TARGET else label_of(self.name, self.target)


def label_of(name: str, target: str) -> str:
    """A name where its target must be told too: `gcloud` in the home, and `gcloud@codex` elsewhere."""
    return name if target == HOME else f"{name}@{target}"
