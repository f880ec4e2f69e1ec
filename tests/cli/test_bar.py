"""Long work shows a bar with counts and the current name, on a terminal only."""

import json
import re
import sys

import pytest

from tests.cli.terminal import COLOR, RECONCILE, on_terminal
from tests.support.world import WARN_TEXT, cli, skill_md, write_files

# Each child leaves a file that says whether a bar was being drawn when it was forked.
FORKS = """
import os, sys
from pathlib import Path
from reconciler.cli.output import progress
from reconciler.host.cores import share_out
from reconciler.model.progress import tracked

parent, stderr = os.getpid(), sys.stderr

def work(name):
    if os.getpid() != parent:
        list(tracked([name], "Child", str))
        Path(name).write_text(str(sys.stderr is stderr))

print("above", file=sys.stderr)
with progress("Working"):
    for _ in tracked(["outer"], "Outer", str):
        share_out(["a", "b", "c"], work, 3, lambda items: tracked(items, "Shared", str))
"""


def has_bar(session, title, total, name):
    return re.search(rf"{title} .*0/{total} +{re.escape(name)}", session.text) is not None


@pytest.fixture
def upstream(world):
    upstream = world.upstream()
    for name in ("alpha", "beta"):
        upstream.publish(name)
    return upstream


@pytest.mark.parametrize("command", ["plan", "apply", "update", "check"])
def test_the_bar_counts_names_and_goes_away(world, upstream, command):
    cli("add", "trusted/*")
    session = on_terminal(*RECONCILE, command, "--json")
    assert has_bar(session, "Reading", 2, "alpha"), session.text
    assert (session.code, session.screen) == (0, [])
    assert isinstance(json.loads(session.out), dict)


def test_add_reads_and_audits(world, upstream):
    session = on_terminal(*RECONCILE, "add", "trusted/*")
    assert has_bar(session, "Reading", 2, "alpha")
    assert has_bar(session, "Auditing", 2, "alpha")


def test_lock(world, upstream):
    world.declare("skills", "beta", index="trusted")
    assert has_bar(on_terminal(*RECONCILE, "lock"), "Reading", 1, "beta")


def test_refresh(world, upstream):
    assert has_bar(on_terminal(*RECONCILE, "refresh", "--confirm"), "Pulling", 1, "trusted")


def test_import(world):
    write_files(world.skills, {"notes/SKILL.md": skill_md("notes")})
    assert re.search(r"0/1 +notes", on_terminal(*RECONCILE, "import").text)


def test_a_name_stays_text(world):
    write_files(world.root, {"odd/SKILL.md": skill_md("[red]:smile:{0}\x1b]0;title\x07")})
    session = on_terminal(*RECONCILE, "audit", "odd")
    assert has_bar(session, "Auditing", 1, "[red]:smile:{0}\\x1b]0;title\\x07")
    assert "\x1b]" not in session.raw


def test_an_audit_in_children_gives_the_same_under_a_bar(world):
    for number, body in enumerate(("Say hello.\n", WARN_TEXT, "Say more.\n")):
        world.local(f"large-{number}", body, {"notes.md": f"Note {number}.\n" * 30_000})
    session = on_terminal(*RECONCILE, "audit", world.state, "--jobs", "3", "--json")
    assert has_bar(session, "Auditing", 3, "large-1")
    assert session.screen == []
    assert [result["verdict"] for result in json.loads(session.out)["results"]] == ["PASS", "WARN", "PASS"]


def test_a_child_is_forked_with_the_bar_stopped_and_draws_none(world):
    session = on_terminal(sys.executable, "-c", FORKS)
    assert [(world.root / name).read_text() for name in "bc"] == ["True", "True"]
    assert has_bar(session, "Shared", 3, "a")
    assert "Child" not in session.text
    assert session.screen == ["above"]


def test_an_error_is_all_that_is_left(world, upstream):
    session = on_terminal(*RECONCILE, "add", "trusted/missing")
    assert session.screen[0].startswith("error: ")
    assert session.raw.rindex("\x1b[?25h") > session.raw.rindex("\x1b[?25l"), "the cursor is hidden"


def test_quiet_and_color_never_reach_the_bar(world):
    world.local("alpha")
    assert on_terminal(*RECONCILE, "-q", "plan").raw == ""
    assert COLOR.search(on_terminal(*RECONCILE, "plan").raw)
    assert not COLOR.search(on_terminal(*RECONCILE, "plan", "--color", "never").raw)


def test_a_pipe_gets_no_bar_even_in_colour(world, monkeypatch):
    world.local("alpha")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert cli("apply", "--color", "always").err == ""
