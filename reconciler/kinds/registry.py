"""Every kind of resource. The engine loops over these, and names none."""

from reconciler.kinds.config_key import CONFIG_KEY
from reconciler.kinds.curator_pin import CURATOR_PIN
from reconciler.kinds.hook import HOOK
from reconciler.kinds.manifest_line import MANIFEST_LINE
from reconciler.kinds.profile import PROFILE
from reconciler.kinds.skill import SKILLS
from reconciler.kinds.worker import WORKER
from reconciler.plan.kind import Kind, TreeKind, ValueKind

# In the order of planning: each kind sees what those above it decided.
KINDS: list[Kind] = [
    SKILLS,
    PROFILE,
    CURATOR_PIN,
    MANIFEST_LINE,
    CONFIG_KEY,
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
