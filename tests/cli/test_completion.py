"""The shell completes names."""

import contextlib
import io
import os
from typing import Annotated

import pytest
import typer

from reconciler.cli import completion
from reconciler.cli.boundary import run
from reconciler.cli.commands import COMMANDS, CommandSpec
from tests.support.world import cli, snapshot

ODD_NAMES = ["my skill", "acme:deploy", "résumé", "it's $(x)", "back\\$(slash)", "two\nlines", "\x1b[2J"]


@completion._completer
def odd_names(context: typer.Context):
    return ODD_NAMES


@pytest.fixture
def ask(monkeypatch):
    def ask(**request):
        out, err = io.StringIO(), io.StringIO()
        with monkeypatch.context() as patch, contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            patch.setattr(os, "environ", os.environ | request)
            with pytest.raises(SystemExit):
                run([])
        assert err.getvalue() == ""
        return [line for line in out.getvalue().splitlines() if line]

    return ask


@pytest.fixture
def bash(ask):
    """The words are as bash cuts them, and the last one is being typed."""

    def bash(*words):
        line = "\n".join(["reconcile", *map(str, words)])
        return ask(_RECONCILE_COMPLETE="complete_bash", COMP_WORDS=line, COMP_CWORD=str(len(words)))

    return bash


@pytest.fixture
def probe(monkeypatch):
    """`reconcile probe`, with an option for each completer that no other test reaches."""

    def probe(
        index: Annotated[str, typer.Option(autocompletion=completion.indexes)] = "",
        group: Annotated[str, typer.Option(autocompletion=completion.groups)] = "",
        target: Annotated[str, typer.Option(autocompletion=completion.targets)] = "",
        name: Annotated[str, typer.Option(autocompletion=odd_names)] = "",
    ):
        print(index, group, target, name)

    monkeypatch.setattr("reconciler.cli.review.probe", probe, raising=False)
    monkeypatch.setitem(COMMANDS, "probe", CommandSpec("CI", "review", "probe"))


@pytest.fixture
def host(world):
    upstream = world.upstream()
    upstream.publish("alpha")
    cli("add", "trusted/alpha")
    world.apply()
    world.declare("workers", "auditor", role="Review code.")
    world.apply()
    world.local("beta")
    with upstream.down():
        yield


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("check --diff-of ", ["alpha", "beta"]),
        ("check --diff-of b", ["beta"]),
        ("check --diff-of = b", ["beta"]),
        ("--adopt a", ["alpha", "auditor"]),
        ("apply --adopt b", ["beta"]),
        ("run ", ["alpha"]),
        ("inject --name ", ["alpha"]),
        ("vet --name ", ["alpha", "trusted/"]),
        ("worker run ", ["auditor"]),
        ("worker log a", ["auditor"]),
        ("rollback ", ["1", "2"]),
        ("history --diff ", ["1", "2"]),
        ("status --color a", ["auto", "always"]),
        ("ap", ["apply", "approve"]),
    ],
)
def test_names_offline_and_without_writing(world, host, bash, line, names):
    before = snapshot(world.home)
    assert bash(*line.split(" ")) == names
    assert snapshot(world.home) == before


def test_indexes_groups_and_targets(world, probe, bash):
    world.upstream()
    world.write("groups", {"laptops": ["mac-*"]})
    world.declare("targets", "codex")
    assert bash("probe", "--index", "") == ["trusted"]
    assert bash("probe", "--group", "") == ["laptops"]
    assert bash("probe", "--target", "") == ["hermes", "codex"]


def test_the_state_and_home_of_the_line_count(world, host, bash, monkeypatch):
    world.state.rename("moved")
    assert bash("--state", "moved", "check", "--diff-of", "a") == ["alpha"]
    assert bash("check", "--state", "=", "moved", "--diff-of", "a") == ["alpha"]
    monkeypatch.setenv("RECONCILE_STATE", "moved")
    assert bash("check", "--diff-of", "a") == ["alpha"]
    assert bash("rollback", "--home", "other", "") == []
    assert bash("rollback", "--home", "$HERMES_HOME", "") == ["1", "2"]


@pytest.mark.parametrize("line", ["check --diff-of ", "run ", "worker show ", "rollback ", "vet --name "])
def test_nothing_is_there(world, bash, line):
    assert bash(*line.split(" ")) == []
    assert list(world.root.iterdir()) == []


def test_what_is_invalid_is_silent(world, host, bash):
    (world.state / "skills.yaml").write_text("skills: [")
    for file in world.home.rglob("*.json"):
        file.write_text("{")
    for line in ("check --diff-of ", "run ", "worker show ", "--state https : //git.example/state --adopt "):
        assert bash(*line.split(" ")) == []


@pytest.mark.parametrize(
    ("typed", "inserted"),
    [
        ([""], ["my\\ skill", "acme:deploy", "résumé", "it\\'s\\ \\$\\(x\\)"]),
        (["my\\ s"], ["my\\ skill"]),
        (['"my s'], ["my skill"]),
        (["ré"], ["résumé"]),
        (["acme", ":"], ["deploy"]),
        (["acme", ":", "d"], ["deploy"]),
        (["=", "acme", ":", "d"], ["deploy"]),
    ],
)
def test_bash_gets_what_it_must_insert(world, probe, bash, typed, inserted):
    assert bash("probe", "--name", *typed) == inserted


def test_fish_gets_whole_names(world, probe, ask):
    request = {"_TYPER_COMPLETE_ARGS": "reconcile probe --name ", "_TYPER_COMPLETE_FISH_ACTION": "get-args"}
    assert ask(_RECONCILE_COMPLETE="complete_fish", **request) == ODD_NAMES[:4]
