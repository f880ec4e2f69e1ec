"""A lived-in home goes through `import`, a review and an apply, and real Hermes says what it sees."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.fleet.homes import SECRET, configure, follow, put_plugin, text_of_state
from tests.support.mcp_probe import Probe
from tests.support.prerequisites import hermes_environment
from tests.support.world import git, skill_md, write_files


def hermes(home, action):
    environment = {"PATH": os.defpath, "HOME": os.environ["HOME"], "HERMES_HOME": str(home)}
    command = [hermes_environment("0.19.0") / "bin/python", Path(__file__).with_name("lived_in.py"), action]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.fixture
def lived_in(world, tmp_path_factory):
    server = Probe(tmp_path_factory.mktemp("probe")).command()
    files = {"skills/work/notes/SKILL.md": skill_md("notes"), "SOUL.md": "Be brief.\n", "scripts/disk.sh": "df -h\n"}
    write_files(world.home, files)
    put_plugin(world.home, "tracker")
    configure(
        world.home,
        mcp_servers={"files": server | {"env": {"TOKEN": SECRET}, "tools": {"exclude": ["wipe"]}}},
        plugins={"enabled": ["tracker"]},
        approvals={"mode": "manual", "deny": ["git push*"]},
        command_allowlist=["ls"],
        platform_toolsets={"api_server": ["file"]},
        skills={"disabled": ["xurl"]},
    )
    hermes(world.home, "schedule")


@pytest.mark.usefixtures("lived_in")
def test_hermes_sees_the_same_in_an_empty_home(world):
    before, checkout, empty = hermes(world.home, "look"), world.root / "checkout", world.root / "empty"
    world.state = checkout / "desired-state"
    state = ("--state", world.state)
    world.cli("init", world.state)
    git(checkout, "init", "--quiet")
    git(checkout, "add", "--all")
    git(checkout, "commit", "--quiet", "--message", "Start")

    result = world.cli("import", "--run-servers", "--json", *state, code=1)
    assert result.json["unapproved"] == ["mcp_server/files", "plugin/tracker"]
    world.cli("approve", *result.json["unapproved"], "--reason", "read it", *state)
    git(checkout, "add", "--all")
    git(checkout, "commit", "--quiet", "--message", "Import the home")
    review = world.cli("check", "--base", "HEAD~1", *state)
    write_files(empty, {".env": f"{result.json['variables'][0]['name']}={SECRET}\n"})
    world.apply("--home", empty, *state)

    assert hermes(empty, "look") == before
    assert (before["token"], before["plugins"], before["persona"]) == (SECRET, {"tracker": None}, "Be brief.")
    assert "mcp__files__add" in before["tools"]
    assert "mcp__files__wipe" not in before["tools"]
    assert [job[0] for job in before["jobs"]] == ["disk", "standup"]
    assert SECRET not in result.text + review.text + text_of_state(world)


@pytest.mark.usefixtures("lived_in")
def test_the_same_home_keeps_each_job_once(world):
    file = world.home / "cron/jobs.json"
    before = json.loads(file.read_text())["jobs"]
    follow(world, world.cli("import", "--run-servers", "--json", code=1))
    assert json.loads(file.read_text())["jobs"] == [job | {"reconciler_name": job["name"]} for job in before]
    resources = world.cli("status", "--json").json["resources"]
    assert {each["name"]: each["managed"] for each in resources if each["kind"] == "cron_job"} == {
        "disk": True,
        "standup": True,
    }
