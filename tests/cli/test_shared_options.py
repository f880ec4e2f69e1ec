"""Shared options mean the same before and after a command."""

from typing import Annotated

import pytest
import typer

from reconciler.cli.commands import COMMANDS, CommandSpec
from reconciler.cli.options import HomeOption, JsonOption
from reconciler.model.errors import InputError
from tests.support.world import cli


@pytest.fixture
def second_group(monkeypatch):
    """`reconcile outer inner show`, which prints its options."""
    outer, inner = typer.Typer(), typer.Typer()
    outer.add_typer(inner, name="inner")

    @inner.command()
    def show(home: HomeOption = None, as_json: JsonOption = False, ref: Annotated[str, typer.Option()] = "none"):
        print(home, as_json, ref)

    monkeypatch.setattr("reconciler.cli.workers.outer", outer, raising=False)
    monkeypatch.setitem(COMMANDS, "outer", CommandSpec("Manager", "workers", "outer"))


@pytest.mark.parametrize(
    "line",
    [
        "--home h --json --ref r outer inner show",
        "outer --home h --json --ref r inner show",
        "outer inner --home=h --json --ref=r show",
        "outer inner show --home=h --json --ref r",
        "--home=h outer --json inner --ref r show",
    ],
)
def test_any_group_passes_them_on(second_group, line):
    result = cli(*line.split())
    assert (result.out, result.err) == ("h True r\n", "")


@pytest.mark.parametrize("line", ["--home other --json history", "--json history --home=other"])
def test_a_command_uses_them(world, line):
    world.local("alpha")
    world.apply("--home=other")
    assert len(cli(*line.split()).json["generations"]) == 1
    assert cli("history", "--json").json["generations"] == []


@pytest.mark.parametrize("line", ["--json worker list", "worker --json list", "worker list --json"])
def test_a_subcommand_uses_them(world, line):
    assert cli(*line.split()).json == {"workers": []}


def test_a_state_before_the_command_wins_over_the_variable(world, monkeypatch):
    world.local("alpha")
    monkeypatch.setenv("RECONCILE_STATE", "missing")
    assert cli("--state", world.state, "sbom").err == ""
    assert "missing" in cli("sbom", code=2).err


@pytest.mark.parametrize(
    "line",
    [
        "--json status --nope",
        "--nope value --json",
        "--plan=yes --json",
        "--json --home",
        "nope --json",
        "--home=h status --nope --json",
        "status --ref r --json",
        "discover --top --json",
        "worker --json",
        "worker nope --json",
        "worker show --json",
        "--json run",
        "--color never run -q --color never --json",
        "status --color red --json",
        "run --nope --home h --json",
    ],
)
def test_a_usage_error_is_json_on_standard_output(world, line):
    result = cli(*line.split(), code=2)
    assert (result.json["errors"][0]["code"], result.err) == ("usage", "")


@pytest.mark.parametrize("line", ["status --home --json --nope", "--home h run alpha --json"])
def test_a_value_or_a_scripts_argument_does_not_ask_for_json(world, line):
    assert cli(*line.split(), code=2).out == ""


@pytest.mark.parametrize(
    "words",
    [["--", "--json", "-h"], ["--home", "x", "--home=y", "--state"], ["", "a b", "--"], ["-q", "-v", "--color", "red"]],
)
def test_run_passes_its_arguments_untouched(world, monkeypatch, words):
    calls = []

    def record(name, script, arguments, streams, **places):
        calls.append([name, script, *arguments])
        raise InputError("usage", "recorded", "")

    monkeypatch.setattr("reconciler.app.run.run", record)
    result = cli("--home", "h", "run", "alpha", "run.sh", *words, code=2)
    assert calls == [["alpha", "run.sh", *words]]
    assert (result.out, result.err) == ("", "error: recorded\n")
