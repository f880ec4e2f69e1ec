"""A new desired state has a name of its own."""

import re

import pytest
import yaml

from tests.support.world import cli, git, skill_md, write_files


def name_in(state):
    return yaml.safe_load((state / "skills.yaml").read_text())["name"]


@pytest.mark.parametrize(
    ("directory", "stem"), [("_My Skills.v2", "my-skills-v2"), ("技能", "state"), ("x" * 99, "x" * 40)]
)
def test_it_comes_from_the_repository(world, directory, stem):
    git(world.root, "init", directory)
    state = world.root / directory / "ops"
    cli("init", state)
    assert re.fullmatch(stem + "-[0-9a-f]{8}", name_in(state))
    cli("--plan", "--state", state)


def test_a_second_repository_of_the_same_name_cannot_empty_the_home(world):
    write_files(world.skills / "pdf", {"SKILL.md": skill_md("pdf")})
    cli("import", "--state", "first/skills")
    world.apply("--state", "first/skills")
    cli("init", "second/skills")
    assert list(world.apply("--state", "second/skills", code=1).held.values()) == ["guard"]
    assert (world.skills / "pdf").is_dir()


def test_a_nameless_state_stays_so_and_can_take_a_name(world):
    world.local("pdf")
    world.apply()
    cli("init")
    assert "name" not in yaml.safe_load((world.state / "skills.yaml").read_text())
    write_files(world.state, {"name.yaml": "name: ours\n"})
    assert world.apply().actions() == {}


def test_a_new_repository_cannot_empty_the_home_of_a_nameless_state(world):
    world.local("pdf")
    world.apply()
    cli("init", "second/skills")
    assert list(world.apply("--state", "second/skills", code=1).held.values()) == ["guard"]
    assert world.apply("--state", "second/skills", "--take-over").actions() == {"pdf": "remove"}
