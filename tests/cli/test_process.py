"""What a run imports, and how it ends when it is cut short."""

import os
import subprocess
import sys

import pytest

from reconciler.cli.commands import COMMANDS
from tests.support.world import cli, write_files

HEAVY_LIBRARIES = {"rich", "jsonschema", "deepdiff", "docker", "httpx", "git", "pydantic", "re2"}
# `-X importtime` leaves out what importlib.import_module loads, as the commands are.
LIST_MODULES = """
import sys
from reconciler.cli.boundary import run
code = run(sys.argv[1:])
print(*sys.modules, file=sys.stderr)
sys.exit(code)
"""


def modules_of(*arguments):
    done = subprocess.run([sys.executable, "-c", LIST_MODULES, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def command_modules(modules):
    return {spec.module for spec in COMMANDS.values() if f"reconciler.cli.{spec.module}" in modules}


@pytest.mark.parametrize(("word", "commands"), [("--apply", set()), ("apply", {"spellings"})])
def test_a_converged_apply_imports_no_heavy_library_and_no_other_command(world, word, commands):
    write_files(world.home, {"config.yaml": "model: example\nskills:\n  disabled: [other]\n"})
    world.upstream().publish("alpha")
    cli("add", "trusted/alpha")
    world.apply()
    modules = modules_of(word)
    assert "typer" in modules
    assert modules & HEAVY_LIBRARIES == set()
    assert "logging" not in modules
    assert command_modules(modules) == commands


def test_a_command_imports_only_its_own_module(world):
    assert command_modules(modules_of("--json", "history")) == {"operator"}


@pytest.mark.parametrize(("command", "work"), [("--apply", "reconcile.apply"), ("status", "status.status")])
def test_an_interrupt_is_reported(world, monkeypatch, command, work):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(f"reconciler.app.{work}", interrupt)
    assert cli(command, "--json", code=130).json["errors"][0]["code"] == "interrupted"


@pytest.mark.parametrize("command", ["--plan", "status"])
def test_a_closed_pipe_exits_3_quietly(world, command):
    world.local("alpha")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "reconciler", command], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (3, b"")


def test_the_shell_gets_completions(world):
    request = {"_RECONCILE_COMPLETE": "complete_bash", "COMP_WORDS": "reconcile --home h worker l", "COMP_CWORD": "4"}
    done = subprocess.run(
        [sys.executable, "-m", "reconciler"], env=os.environ | request, capture_output=True, text=True
    )
    assert done.stdout.split() == ["list", "log"]
