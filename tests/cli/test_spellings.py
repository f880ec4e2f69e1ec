"""`plan` and `apply` are `--plan` and `--apply`."""

import re

import pytest

from tests.support.world import cli, skill_md, write_files


@pytest.mark.parametrize(
    "line",
    [
        "plan --diff --exit-code --host web",
        "--diff --exit-code --host web plan",
        "--diff plan --host=web --exit-code",
    ],
)
def test_plan_takes_its_options_on_either_side(world, line):
    world.local("alpha")
    assert cli(*line.split(), code=4) == cli("--plan", "--diff", "--exit-code", "--host", "web", code=4)
    assert not world.home.exists()


def test_apply_adds_up_a_repeatable_option_from_both_sides(world):
    for name in ("alpha", "beta"):
        world.local(name)
        write_files(world.skills / name, {"SKILL.md": skill_md(name, "Mine.\n")})
    result = cli("--adopt", "alpha", "--json", "apply", "--adopt", "beta")
    assert (result.json["applied"], result.held, result.err) == (True, {}, "")
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha")


def test_a_guard_before_apply_still_guards(world):
    world.local("alpha")
    assert list(cli("--expect", "another", "apply", "--json", code=1).held.values()) == ["guard"]
    assert not world.skills.exists()


@pytest.mark.parametrize("line", ["--plan apply", "apply --plan", "--apply plan", "plan --apply", "plan apply"])
def test_a_contradiction_changes_nothing(world, line):
    world.local("alpha")
    assert cli(*line.split(), "--json", code=2).json["errors"][0]["code"] == "usage"
    assert not world.home.exists()


def test_each_warning_comes_once(world):
    world.local("alpha")
    assert cli("--host", "a", "--exit-code", "apply", "--host", "b").err.splitlines() == [
        "warning: --host was given more than once; using b",
        "warning: --exit-code has no effect with --apply",
    ]


@pytest.mark.parametrize("word", ["plan", "apply"])
def test_the_help_lists_the_same_options(word):
    def options(*command):
        return set(re.findall(r"^│ (--[a-z-]+)", cli(*command, "--help").out, re.M))

    only_main = {"--plan", "--apply", "--version", "--install-completion", "--show-completion"}
    assert options(word) == options() - only_main
    assert "--adopt" in options(word)
