"""`--verbose` says on standard error what is being done."""

import logging

import pytest

import reconciler
from reconciler.git.repository import Repository
from tests.support.world import cli, git, skill_md, write_files


@pytest.mark.parametrize("line", ["-v add trusted/alpha", "add trusted/alpha --verbose", "-v add -v trusted/alpha"])
def test_phases_items_and_git_commands(world, line):
    world.upstream().publish("alpha")
    lines = cli(*line.split()).err.splitlines()
    assert lines[0] == "info: Fetching and auditing"
    assert lines.count("info: Reading 1/1: alpha") == 1
    assert "info: Auditing 1/1: alpha" in lines
    assert any(line.startswith("info: git -C ") and " fetch " in line for line in lines)


def test_it_changes_no_output_and_ends_with_the_run(world):
    world.local("alpha")
    verbose, plain = world.plan("-v"), world.plan()
    assert "info: Planning\n" in verbose.err
    assert (verbose.out, plain.err) == (plain.out, "")


def test_an_apply_names_each_step(world):
    world.local("alpha")
    git(world.root, "init", "--quiet")
    log = world.apply("-v").err
    assert "info: Staging 1/1: alpha\ninfo: Swapping 1/1: alpha\n" in log
    assert " status " in log


def test_a_name_stays_text(world):
    write_files(world.root, {"odd/SKILL.md": skill_md("a\x1b[2J\n%s")})
    assert "info: Auditing 1/1: a\\x1b[2J\\n%s\n" in cli("audit", "odd", "-v").err


def test_credentials_in_a_git_command_are_masked(world, caplog):
    git(world.root, "init", "--quiet")
    with caplog.at_level(logging.INFO, "reconciler"):
        Repository(world.root, ()).git.run(["config", "remote.origin.url", "https://user:s3@ret@git.example/state"])
    assert caplog.messages == [f"git -C {world.root} config remote.origin.url https://***@git.example/state"]


def test_the_library_logs_the_same(world, caplog):
    world.local("alpha")
    with caplog.at_level(logging.INFO, "reconciler"):
        reconciler.plan(reconciler.Request())
    assert "Reading 1/1: alpha" in caplog.messages
