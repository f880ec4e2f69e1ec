"""The key of everything that is wanted, observed, owned, changed or held."""

from typing import NamedTuple

HOME = "hermes"
"""The target that always exists: the home itself."""

SKILL, PLUGIN, MCP_SERVER, CRON_JOB, PERSONA = "skill", "plugin", "mcp_server", "cron_job", "persona"
SETTING = "setting"
ENABLED_PLUGIN = "enabled_plugin"  # an item of `plugins.enabled`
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
    def full_name(self) -> str:
        return full_name(self.kind, self.name)

    @property
    def label(self) -> str:
        return self.name if self.kind == TARGET else label_of(self.name, self.target)

    @property
    def full_label(self) -> str:
        return label_of(self.full_name, self.target)


def label_of(name: str, target: str) -> str:
    """A name where its target must be told too: `gcloud` in the home, and `gcloud@codex` elsewhere."""
    return name if target == HOME else f"{name}@{target}"


def full_name(kind: str, name: str) -> str:
    """As approvals, revocations and the commands know a resource: `plugin/tracker`, and a skill by its bare name."""
    return name if kind == SKILL else f"{kind}/{name}"


def rescued_as(kind: str, name: str) -> str:
    """What it is kept under in rescue/."""
    return name if kind == SKILL else f"{kind}.{name}"


def enabled_by(item: str) -> str:
    """The full name of the plugin that an item of `plugins.enabled` switches on. The item may start with a category."""
    return full_name(PLUGIN, item.rpartition("/")[2])
