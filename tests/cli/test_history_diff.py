"""`history --diff` shows what each generation changed, from the vault."""

import shutil

import pytest

from tests.support.world import cli, snapshot


@pytest.fixture(autouse=True)
def _three_generations(world):
    world.local("alpha", "First.\n")
    world.apply()
    world.local("alpha", "Second.\n")
    world.local("beta", "\x1b[2J[bold]Beta.\n")
    world.apply()
    world.write("skills", {"alpha": world.section("skills")["alpha"]})
    world.apply()


def generations(*arguments):
    return cli("history", "--diff", "--json", *arguments).json["generations"]


def test_each_generation_has_its_diffs(world):
    shutil.rmtree(world.state)
    before = snapshot(world.home)
    first, second, third = generations()
    assert first["diffs"]["alpha"].startswith("--- /dev/null\n+++ b/alpha/SKILL.md\n")
    assert second["diffs"]["alpha"].endswith("\n-First.\n+Second.")
    assert list(third["diffs"]) == ["beta"]
    assert "+++ /dev/null" in third["diffs"]["beta"]
    assert [step["unavailable"] for step in (first, second, third)] == [[], [], []]
    assert snapshot(world.home) == before


def test_one_generation_as_text():
    lines = cli("history", "--diff", "2").out.splitlines()
    assert lines[0].startswith("    2  ")
    assert {"      -First.", "      +Second.", "      +\\x1b[2J[bold]Beta."} <= set(lines)
    assert "      +First." not in lines
    assert cli("history", "3").out.startswith("*   3  ")


def test_without_the_flag_there_are_no_diffs():
    (step,) = cli("history", "2", "--json").json["generations"]
    assert (step["changed"], "diffs" in step) == (["alpha"], False)


def test_a_move_and_a_worker_are_shown_too(world):
    world.declare("skills", "alpha", category="tools")
    world.declare("workers", "auditor", role="Review code.")
    world.apply()
    (step,) = generations("4")
    assert '-  "folder": "alpha",\n+  "folder": "tools/alpha",' in step["diffs"]["alpha"]
    assert "Review code." in step["diffs"]["worker auditor"]


def test_it_says_what_gc_collected():
    cli("gc", "--keep", "2")
    second, third = generations()
    assert (second["diffs"], second["unavailable"]) == ({}, ["generation 1 has been collected by gc"])
    assert list(third["diffs"]) == ["beta"]
    assert "no diff: generation 1 has been collected by gc" in cli("history", "--diff").out
    assert "collected by gc" in cli("history", "--diff", "1", code=2).err


def test_content_that_left_the_vault_hides_no_other(world):
    (entry,) = [file.parent for file in world.home.glob("reconciler/vault/*/SKILL.md") if "Beta" in file.read_text()]
    shutil.rmtree(entry)
    (step,) = generations("2")
    assert list(step["diffs"]) == ["alpha"]
    assert step["unavailable"] == [f"beta: the content {entry.name[:12]} has been collected by gc, or revoked"]


def test_a_damaged_generation_is_not_taken_for_an_empty_one(world):
    (world.home / "reconciler/generations/000002.json").write_text("{")
    assert generations("3")[0]["unavailable"] == ["generation 2 is damaged"]
    assert cli("history", "--diff", "2", "--json").json == {"generations": [], "damaged": [2]}


def test_a_generation_that_never_was():
    assert cli("history", "--diff", "9", "--json", code=2).json["errors"][0]["code"] == "no_generation"
