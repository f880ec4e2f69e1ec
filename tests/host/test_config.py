"""`skills.config` values: checked against the skill, and owned key by key."""

import pytest
import yaml

from tests.support.world import cli, write_files

LISTED = {
    "hermes": {"config": [{"key": "wiki.path", "description": "Where"}, {"key": "region", "description": "Which"}]}
}
MAPPED = {
    "hermes": {
        "config": {"retries": {"type": "integer", "min": 1, "max": 5, "default": 2}, "ratio": {"type": "number"}}
    }
}
THEIRS = """\
# My settings
model:   {provider: custom}   # odd spacing
toolsets:
- web
skills:
    disabled: []  # none
    config:
        mine: null
# The end
"""


@pytest.fixture
def config(world):
    world.local("alpha", metadata=LISTED)
    world.declare("skills", "alpha", config={"region": "eu"})
    write_files(world.home, {"config.yaml": THEIRS})
    return world.home / "config.yaml"


def set_region(config, value):
    config.write_text(THEIRS.replace("mine: null\n", f"mine: null\n        region: {value}\n"))


def test_only_our_keys_are_written_and_taken_out_again(world, config):
    world.declare("skills", "alpha", config={"region": "no", "wiki": {"path": "~/wiki"}})
    assert world.apply().actions("config") == {"region": "create", "wiki.path": "create"}
    assert yaml.safe_load(config.read_text())["skills"]["config"] == {
        "mine": None,
        "region": "no",
        "wiki": {"path": "~/wiki"},
    }
    assert world.plan().json["changes"] == []
    cli("remove", "alpha")
    world.apply()
    assert config.read_text() == THEIRS


def test_an_equal_value_is_adopted_and_then_updated(world, config):
    set_region(config, "eu")
    assert world.apply().actions("config") == {"region": "adopt"}
    world.declare("skills", "alpha", config={"region": "us"})
    assert world.apply().actions("config") == {"region": "update"}
    assert "        region: us\n" in config.read_text()


def test_a_persons_value_is_a_conflict_until_it_is_adopted(world, config):
    set_region(config, "asia")
    assert world.apply(code=1).held == {"region": "conflict"}
    assert world.apply("--adopt", "region").actions("config") == {"region": "adopt"}
    assert list(world.rescued.values()) == [b'"asia"\n']


def test_an_edited_value_is_held_or_rescued_and_a_missing_one_restored(world, config):
    world.apply()
    set_region(config, "asia")
    world.policy(on_drift="hold")
    assert world.apply(code=1).held == {"region": "drift"}
    world.policy(on_drift="repair")
    assert world.apply().actions("config") == {"region": "repair"}
    assert list(world.rescued.values()) == [b'"asia"\n']
    config.unlink()
    assert world.apply().actions("config") == {"region": "repair"}


def test_a_plain_value_above_our_key_is_never_overwritten(world, config):
    world.declare("skills", "alpha", config={"wiki.path": "x"})
    config.write_text("skills:\n  config:\n    wiki: mine\n")
    assert world.apply("--adopt", "alpha", code=1).held == {"wiki.path": "conflict"}


def test_an_unreadable_config_is_reported_and_left(world, config):
    config.write_text("skills: [\n")
    result = world.apply(code=3)
    assert (result.actions(), result.actions("config")) == ({"alpha": "create"}, {})
    assert config.read_text() == "skills: [\n"


def test_two_skills_must_agree_on_a_key(world, config):
    world.local("beta", metadata=LISTED)
    world.declare("skills", "beta", config={"region": "us"})
    assert "different values" in cli(code=2).err


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"retrys": 3}, "Did you mean 'retries'?"),
        ({"retries": 9}, "at most 5"),
        ({"retries": 0}, "at least 1"),
        ({"retries": True}, "of type integer"),
        ({"ratio": "half"}, "of type number"),
    ],
)
def test_values_are_checked_against_the_mapping_shape(world, values, complaint):
    world.local("alpha", metadata=MAPPED)
    world.declare("skills", "alpha", config=values)
    error = cli(code=2).err
    assert complaint in error
    assert "skills.yaml:4" in error


def test_the_mapping_shape_is_kept_for_run_and_inject_with_a_warning(world):
    world.local("alpha", metadata=MAPPED)
    world.declare("skills", "alpha", config={"retries": 3})
    assert "only `run` and `inject` deliver retries" in world.apply().json["warnings"][0]
    world.declare("skills", "alpha", config={"retries": 4})
    assert world.apply().actions() == {"alpha": "update"}


def test_comments_outlive_the_keys_that_they_are_on(world, config):
    config.write_text("skills:  # ask the team's lead\n  config:  # shared\n    region: eu  # see #4\n")
    world.apply()
    cli("remove", "alpha")
    world.apply()
    assert config.read_text() == "# ask the team's lead\n  # shared\n    # see #4\n"


def test_one_key_may_not_lie_inside_another(world, config):
    world.declare("skills", "alpha", config={"wiki.path": "x"})
    world.local("beta", metadata={"hermes": {"config": [{"key": "wiki", "description": "Which"}]}})
    world.declare("skills", "beta", config={"wiki": "y"})
    assert "inside the wiki of 'beta'" in cli(code=2).err
