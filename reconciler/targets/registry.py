"""Every agent that a target can have."""

from pathlib import Path

from reconciler.model.address import HOME
from reconciler.model.spec import Desired
from reconciler.plan.target import Agent, Target
from reconciler.targets.agents import SHARED_DIRECTORY
from reconciler.targets.claude_code import CLAUDE_CODE
from reconciler.targets.codex import CODEX
from reconciler.targets.hermes import HERMES

AGENTS: dict[str, Agent] = {
    agent.name: agent
    for agent in (
        HERMES,
        CLAUDE_CODE,
        CODEX,
        SHARED_DIRECTORY,
    )
}


def home_target(home: Path) -> Target:
    return Target(HOME, AGENTS[HOME], root=home, home=home)


def agent_of(desired: Desired, target: str) -> Agent:
    return AGENTS[desired.targets[target].agent]
