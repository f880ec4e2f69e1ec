"""Every kind of resource. The engine loops over these, and names none."""

from reconciler.kinds.config_key import CONFIG_KEY
from reconciler.kinds.cron_job import CRON_JOBS
from reconciler.kinds.curator_pin import CURATOR_PIN
from reconciler.kinds.denied_tool import DENIED_TOOL
from reconciler.kinds.enabled_plugin import ENABLED_PLUGINS_ITEM
from reconciler.kinds.hook import HOOK
from reconciler.kinds.manifest_line import MANIFEST_LINE
from reconciler.kinds.mcp_server import MCP_SERVERS
from reconciler.kinds.persona import PERSONAS
from reconciler.kinds.plugin import PLUGINS
from reconciler.kinds.profile import PROFILE
from reconciler.kinds.setting import SETTINGS
from reconciler.kinds.skill import SKILLS
from reconciler.kinds.worker import WORKER
from reconciler.model.tree import Tree
from reconciler.plan.kind import Gating, Kind, TreeKind, ValueKind

# In the order of planning: each kind sees what those above it decided.
KINDS: list[Kind] = [
    SKILLS,
    PLUGINS,
    PROFILE,
    CURATOR_PIN,
    MANIFEST_LINE,
    CONFIG_KEY,
    ENABLED_PLUGINS_ITEM,
    MCP_SERVERS,
    DENIED_TOOL,
    CRON_JOBS,
    PERSONAS,
    SETTINGS,
    WORKER,
    HOOK,
]


class UnknownKindError(LookupError):
    """Our bug: a change that no kind handles must never pass for done."""


def tree_kinds() -> list[TreeKind]:
    return [kind for kind in KINDS if isinstance(kind, TreeKind)]


def value_kinds() -> list[ValueKind]:
    return [kind for kind in KINDS if isinstance(kind, ValueKind)]


def tree_kind(name: str) -> TreeKind:
    for kind in tree_kinds():
        if kind.about.name == name:
            return kind
    raise UnknownKindError(name)


def value_kind(name: str) -> ValueKind:
    for kind in value_kinds():
        if kind.about.name == name:
            return kind
    raise UnknownKindError(name)


def gating_of(name: str) -> Gating | None:
    """Of a kind of value that meets the gate."""
    return next((kind.gating for kind in value_kinds() if kind.about.name == name), None)


def as_shown(kind: str, tree: Tree) -> Tree:
    """For a diff or a page that people read."""
    gating = gating_of(kind)
    return gating.shown(tree) if gating else tree
