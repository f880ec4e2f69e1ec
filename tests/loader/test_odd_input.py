"""Input that is wrong in an unusual way is refused by its cause, and text is shown without being obeyed."""

import pytest

from reconciler.model.frontmatter import parse_frontmatter
from tests.support.world import cli, write_files


@pytest.mark.parametrize("depth", [70, 1_100, 100_000])
def test_deep_nesting_names_the_limit(world, depth):
    nested = "x: " + "[" * depth + "]" * depth
    frontmatter = parse_frontmatter(f"---\nname: deep\n{nested}\n---\n".encode())
    assert (frontmatter.loadable, frontmatter.problem) == (False, "the YAML is nested more than 64 levels deep")
    world.write("skills", {})
    write_files(world.state, {"deep.yaml": nested})
    assert "nested more than 64 levels" in cli("--plan", code=2).err


@pytest.mark.parametrize(("pattern", "code"), [("vm, web-1", 2), ("vm web-1", 2), ("vm,web-1", 2), ("web-[1,2]", 0)])
def test_two_hosts_in_one_item(world, pattern, code):
    world.write("groups", {"web": [pattern]})
    assert ("is read as one host name" in cli("--plan", code=code).err) == bool(code)


@pytest.mark.parametrize(
    "metadata",
    [
        "metadata:\n\xa0\xa0hermes:\n\xa0\xa0\xa0\xa0config: [{key: region}]",
        "metadata:\n  hermes:\n  \xa0\xa0config:\n  \xa0\xa0- key: region",
        "metadata:\xa0{hermes: {config: [{key: region}]}}",
    ],
)
def test_no_break_spaces_that_hide_a_setting(world, metadata):
    world.local("k", files={"SKILL.md": f"---\nname: k\ndescription: d\n{metadata}\n---\nHello.\n"})
    world.declare("skills", "k", config={"region": "eu"})
    assert "no-break space" in cli("--plan", code=2).text


def test_a_no_break_space_in_a_text_is_no_problem():
    assert parse_frontmatter("---\nname: k\ndescription: |\n  a\n  \xa0b:\xa0c\n---\n".encode()).problem == ""


def test_control_characters_in_a_label(world):
    world.local("alpha")
    world.apply("--host", "a\x1b[0m\rb")
    metrics = cli("status", "--format", "prometheus").out
    assert r'host="a\\x1b[0m\\rb"' in metrics
    assert metrics.replace("\n", "").isprintable()


def test_inject_gives_a_runner_no_command(world):
    harmless = "::: tip\n::before { top: 0 }\nstd::vector::at ${x##[a-z]}\n"
    world.local("alpha", f"::error::one\n  ::warning file=a::two\nSee ##[error]three\n{harmless}")
    world.apply()
    text = cli("inject", "--name", "alpha", "--engine", "antigravity").out
    assert f"\\::error::one\n  \\::warning file=a::two\nSee ##\\[error]three\n{harmless}" in text
