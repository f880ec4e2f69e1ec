"""`--color`, then NO_COLOR, then FORCE_COLOR, and then the terminal decide."""

import pytest

from tests.cli.terminal import COLOR, RECONCILE, on_terminal
from tests.support.world import cli


@pytest.fixture(autouse=True)
def _a_plan(world, monkeypatch):
    world.local("alpha")
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("variables", "line", "colored"),
    [
        ("", "plan", False),
        ("FORCE_COLOR", "plan", True),
        ("FORCE_COLOR NO_COLOR", "plan", False),
        ("NO_COLOR", "--color always plan", True),
        ("NO_COLOR", "--plan --color=always", True),
        ("NO_COLOR", "status --help --color always", True),
        ("NO_COLOR", "--color always nonsense", True),
        ("FORCE_COLOR", "plan --color never", False),
        ("FORCE_COLOR", "plan --color auto", False),
        ("FORCE_COLOR", "--color never --help", False),
        ("", "plan --json --color always", False),
    ],
)
def test_in_a_pipe(monkeypatch, variables, line, colored):
    for name in variables.split():
        monkeypatch.setenv(name, "1")
    assert bool(COLOR.search(cli(*line.split(), code=None).text)) == colored


@pytest.mark.parametrize(
    ("no_color", "line", "colored"),
    [("", "plan", True), ("1", "plan", False), ("", "plan --color never", False), ("1", "plan --color auto", True)],
)
def test_on_a_terminal(monkeypatch, no_color, line, colored):
    monkeypatch.setenv("NO_COLOR", no_color)
    session = on_terminal(*RECONCILE, *line.split(), stdout_too=True)
    assert session.screen[0].startswith("Plan for")
    assert bool(COLOR.search(session.raw)) == colored


def test_the_last_one_wins_with_a_warning():
    result = cli("--color", "always", "worker", "list", "--color", "never")
    assert result.err == "warning: --color was given more than once; using never\n"


def test_another_word_is_refused():
    assert "auto, always, never" in cli("--color", "red", "status", code=2).err
