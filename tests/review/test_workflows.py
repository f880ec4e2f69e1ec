"""The workflows pass their checkers, and their scripts run against a repository that stands for GitHub's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.prerequisites import program
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, git, write_files

PROJECT = Path(__file__).parents[2]
GH = '#!/bin/sh\necho "$*" >> "$RUNNER_TEMP/gh.log"\n[ "$2" != list ] || echo 0\n'


@pytest.mark.parametrize("options", [None, (), ("--install-from", "https://git.example/r@v1")])
def test_actionlint_and_zizmor_find_nothing(world, options):
    if options is not None:
        git(world.root, "init")
        cli("init", *options)
    for command in (
        [program("actionlint"), "-shellcheck", program("shellcheck")],
        [program("zizmor"), "--offline", "--strict-collection", "--persona=pedantic", ".github"],
    ):
        done = subprocess.run(command, cwd=PROJECT if options is None else ".", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


class Runner:
    """Runs a step's script, with the checker already installed and a `gh` that records its calls."""

    def __init__(self, world, commit):
        self.temp, self.workspace = world.root / "temp", world.root / "workspace"
        self.workspace.mkdir()
        checker = f'#!/bin/sh\nexec "{sys.executable}" -I -m reconciler "$@"\n'
        write_files(self.temp, {"reconciler/bin/reconcile*": checker, "bin/gh*": GH, "output": ""})
        self.environment = os.environ | {
            "PATH": f"{self.temp}/bin:{os.environ['PATH']}",
            "RUNNER_TEMP": str(self.temp),
            "GITHUB_SERVER_URL": f"file://{world.root.parent}",
            "GITHUB_REPOSITORY": world.root.name,
            "GITHUB_SHA": git(world.root, "rev-parse", commit),
            "GITHUB_REF_NAME": "main",
            "GITHUB_OUTPUT": f"{self.temp}/output",
            "GITHUB_STEP_SUMMARY": f"{self.temp}/summary",
            "RECONCILE_STATE": "desired-state",
        }

    def run(self, step, code=0, folder=None, **variables):
        command, environment = ["bash", "-ec", step["run"]], self.environment | variables
        done = subprocess.run(command, cwd=folder or self.workspace, env=environment, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def read(self, name):
        return (self.temp / name).read_text()


def steps_of(root, workflow):
    (job,) = yaml.safe_load((root / ".github/workflows" / workflow).read_text())["jobs"].values()
    return job["steps"]


@pytest.fixture
def held(pr, world):
    cli("init")
    pr.merge()
    pr.upstream.publish("deploy", WARN_TEXT)
    cli("update", code=1)
    pr.commit()
    return Runner(world, "change")


def test_the_scaffolded_check(held, world):
    install, fetch, check = steps_of(world.root, "reconcile-check.yml")
    assert "Set the repository variable RECONCILER_URL" in held.run(install, code=1, RECONCILER_URL="")
    held.run(fetch)
    assert "::error file=desired-state/reconcile.lock" in held.run(check, code=1)
    assert "reconcile approve deploy --reason" in held.read("summary")


def test_this_repositorys_use_of_the_action(held, world):
    fetch, use = steps_of(PROJECT, "desired-state.yml")
    held.run(fetch)
    assert git(held.workspace, "rev-parse", "HEAD") == git(world.root, "rev-parse", "main")
    _, check = yaml.safe_load((PROJECT / use["uses"] / "action.yml").read_text())["runs"]["steps"]
    log = held.run(check, code=1, folder=held.temp / "submitted", BASE=use["with"]["base"])
    assert "::error file=desired-state/reconcile.lock" in log


def test_the_weekly_update_proposes_what_is_held_and_names_what_was_refused(pr, world):
    pr.upstream.publish("turned")
    cli("add", "trusted/turned")
    cli("init")
    pr.merge()
    pr.upstream.publish("deploy", WARN_TEXT)
    pr.upstream.publish("turned", FAIL_TEXT)
    runner = Runner(world, "main")
    _, fetch, update, propose = steps_of(world.root, "reconcile-update.yml")
    runner.run(fetch)
    runner.run(update)
    assert runner.read("output") == "checked=failure\n"
    runner.run(propose, CHECKED="failure")
    branch = git(world.root, "branch", "--list", "reconcile/update-*")
    assert git(world.root, "diff", "--name-only", "main", branch) == "desired-state/reconcile.lock"
    assert "context=reconcile-check -f state=failure" in runner.read("gh.log")
    assert f"pr create --base main --head {branch}" in runner.read("gh.log")
    assert "reconcile approve deploy" in runner.read("body.md")
    assert "x turned" in runner.read("body.md")
