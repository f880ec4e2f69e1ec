"""What is read without typer means just what typer would make of it."""

import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reconciler.cli.frequent import run_frequent
from reconciler.cli.root import invoke

VALUES = st.sampled_from(["a", "a b/", "~/x", "3", "0", "", "--json", "-h"])
SHARED = ["--state", "--ref", "--home"]


def command_lines(start, flags, valued):
    options = st.tuples(st.sampled_from(flags)) | st.tuples(st.sampled_from(valued), VALUES)
    return st.lists(options, max_size=5).map(lambda chosen: start + [word for words in chosen for word in words])


@pytest.mark.parametrize("variable", ["", "elsewhere"])
def test_both_readings_agree(monkeypatch, variable):
    calls, compared = [], []
    monkeypatch.setenv("RECONCILE_STATE", variable)
    for function in ("host.reconcile_host", "discovery.show_discovery"):
        monkeypatch.setattr(f"reconciler.cli.{function}", lambda *args, **fields: calls.append((args, fields)) or 0)

    @settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(
        command_lines(
            [], ["--plan", "--apply", "--offline", "--exit-code", "--json"], [*SHARED, "--host", "--allowed-signers"]
        )
        | command_lines(["discover", "--task", "x"], ["--json"], [*SHARED, "--task", "--repo", "--top"])
    )
    def agree(arguments):
        if run_frequent(arguments) is not None:
            invoke(arguments)
            assert calls.pop() == calls.pop()
            compared.append(arguments)

    agree()
    assert len(compared) > 30


def test_a_converged_run_imports_no_heavy_library(world):
    world.upstream().publish("alpha")
    world.cli("add", "trusted/alpha")
    world.apply()
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "reconciler", "--apply"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "reconciler.plan.planner" in imported) == (0, True)
    assert imported.isdisjoint({"typer", "yaml", "jsonschema", "rich", "re2", "subprocess"})
