"""The product as it is installed, away from the checkout."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.world import Upstream, cli, git, read_files

PROJECT = Path(__file__).parent.parent
SHIPPED = ("pyproject.toml", "README.md", "LICENSE", "reconciler", "schemas", "desired-state")
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments)], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_main_job(world, source):
    copy = Upstream(world.root / "project", "https://git.example/project")
    for name in SHIPPED:
        (shutil.copytree if (PROJECT / name).is_dir() else shutil.copy)(PROJECT / name, copy.folder / name)
    for cache in list(copy.folder.rglob("__pycache__")):
        shutil.rmtree(cache)
    copy.commit()
    package = f"git+{copy.folder.as_uri()}"
    if source == "wheel":
        pip("wheel", *OFFLINE, "--wheel-dir", world.root, copy.folder)
        (package,) = world.root.glob("*.whl")
    pip("install", *OFFLINE, "--target", world.root / "site", package)
    shutil.rmtree(copy.folder)

    def reconcile(*arguments):
        # Without `site`, the dependencies are found and the editable checkout is not.
        path = os.pathsep.join([str(world.root / "site"), *site.getsitepackages()])
        command = [sys.executable, "-S", world.root / "site/bin/reconcile", *arguments]
        return subprocess.run(command, env={**os.environ, "PYTHONPATH": path}).returncode

    upstream = Upstream(world.root / "google", "https://github.com/google/skills")
    upstream.publish("gcloud", files={"scripts/run.sh*": "echo hello\n"})
    git(world.root, "init", "--quiet")
    steps = (["init"], ["add", "google/gcloud"], ["--exit-code"], ["--apply"], ["--exit-code"])
    assert [reconcile(*step) for step in steps] == [0, 0, 4, 0, 0]
    assert read_files(world.skills / "gcloud") == read_files(upstream.folder / "skills/gcloud")


def test_the_shipped_state_applies_offline_and_its_skills_pass(world):
    state = PROJECT / "desired-state"
    shipped = {folder.name: "create" for folder in (state / "skills").iterdir()}
    assert world.apply("--state", state, "--offline").actions() == shipped
    assert {result["verdict"] for result in cli("audit", state, "--json").json["results"]} == {"PASS"}
