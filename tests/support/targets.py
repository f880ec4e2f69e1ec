"""A target of each agent, and where it is in a test's world."""

from pathlib import Path

DECLARATIONS = {
    "hermes": {},
    "research": {"agent": "hermes", "profile": "research"},
    "claude-code": {},
    "codex": {},
    "agents": {},
}
OTHERS = [name for name in DECLARATIONS if name != "hermes"]


def declare_targets(world, *names):
    for name in names:
        world.declare("targets", name, **DECLARATIONS[name])


def root_of(world, name):
    return {
        "hermes": world.home,
        "research": world.home / "profiles/research",
        "claude-code": Path.home() / ".claude",
        "codex": Path.home() / ".codex",
        "agents": Path.home() / ".agents",
    }[name]


def changes_of(result, kind="skill"):
    """Each action by target and name."""
    return {(c["target"], c["name"]): c["action"] for c in result.json["changes"] if c["kind"] == kind}


def holds_of(result):
    return {(hold["target"], hold["name"]): hold["code"] for hold in result.json["held"]}
