"""One apply gives real skills to four targets, and each real agent lists what it was given."""

import pytest

from tests.support.agents import claude_skills, codex_skills
from tests.support.hermes import add_and_approve, ask_hermes
from tests.support.prerequisites import corpus
from tests.support.targets import changes_of, declare_targets, root_of
from tests.support.world import skill_md, snapshot

TARGETS = ["hermes", "research", "claude-code", "agents"]


def test_every_skill_of_an_index_reaches_every_agent(world, private_home):
    names = sorted(add_and_approve(world, "google"))
    assert len(names) == len(list((corpus() / "google/skills/skills").rglob("SKILL.md")))
    declare_targets(world, *TARGETS)
    world.policy(targets=TARGETS)
    assert changes_of(world.apply()) == {(target, name): "create" for target in TARGETS for name in names}

    before = [snapshot(root_of(world, target)) for target in TARGETS]
    assert world.apply().json["changes"] == []
    assert [snapshot(root_of(world, target)) for target in TARGETS] == before

    for target in ("hermes", "research"):
        seen = ask_hermes("0.19.0", world, root_of(world, target), "skills", *names)
        assert (sorted(seen["listed"]), seen["loaded"]) == (names, names)
    assert claude_skills(private_home) == names
    assert codex_skills(private_home) == names
    assert world.plan("--exit-code").json["changes"] == []


@pytest.mark.parametrize(
    ("target", "variable", "listed"),
    [("claude-code", "CLAUDE_CONFIG_DIR", claude_skills), ("codex", "CODEX_HOME", codex_skills)],
)
def test_the_plan_names_exactly_the_skills_that_an_agent_drops(
    world, private_home, monkeypatch, target, variable, listed
):
    texts = {
        "plain": skill_md("plain"),
        "synced": skill_md("synced"),
        "marked": "\ufeff" + skill_md("marked"),
        "bare": "Say hello.\n",
        "undescribed": "---\nname: undescribed\n---\nSay hello.\n",
        "nameless": "---\ndescription: Greets.\n---\nSay hello.\n",
    }
    for name, text in texts.items():
        world.local(name, files={"SKILL.md": text})
        world.declare("skills", name, category="greetings", targets=[target])
    declare_targets(world, target)
    monkeypatch.setenv(variable, str(world.root / "moved"))
    warnings = world.apply().json["warnings"]
    dropped = {warning.partition("@")[0] for warning in warnings if "will not load it" in warning}
    assert listed(private_home, **{variable: world.root / "moved"}) == sorted(texts.keys() - dropped)
    assert dropped
    assert world.plan("--exit-code").json["changes"] == []
