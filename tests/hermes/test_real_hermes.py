"""The main job, from real skills to a real Hermes."""

import json
import os
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.prerequisites import corpus, hermes_environment
from tests.support.world import Upstream, cli, read_files, skill_md, snapshot, write_files

REPOSITORIES = {"google": "google/skills", "aws": "aws/agent-toolkit-for-aws", "firebase": "firebase/agent-skills"}


@pytest.fixture(params=["0.19.0", "0.13.0"])
def hermes(request, world):
    python = hermes_environment(request.param) / "bin/python"
    write_files(world.root, {"stock/tools/stock-skill/SKILL.md": skill_md("stock-skill")})
    environment = {
        "PATH": os.defpath,
        "HOME": os.environ["HOME"],
        "HERMES_HOME": str(world.home),
        "HERMES_BUNDLED_SKILLS": str(world.root / "stock"),
    }

    def ask(*question):
        done = subprocess.run(
            [python, Path(__file__).with_name("ask.py"), *question], env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    return ask


def add_and_approve(world, *indexes):
    """Every skill of those indexes that the gate can admit. Returns each one's folder upstream."""
    clones = {}
    for repository in REPOSITORIES.values():
        clone = world.root / "upstream" / repository
        shutil.copytree(corpus() / repository, clone, ignore=shutil.ignore_patterns(".git"))
        subprocess.run(["chmod", "-R", "u+w", clone], check=True)
        upstream = Upstream(clone, f"https://github.com/{repository}")
        upstream.commit()
        clones[upstream.url] = clone
    cli("init")
    added = cli("add", *(f"{index}/*" for index in indexes), "--json", code=None).json
    if waiting := [hold["name"] for hold in added["held"] if hold["code"] == "awaiting_approval"]:
        cli("approve", *waiting, "--reason", "read the findings")
    return {name: clones[pin["url"]] / pin["path"] for name, pin in world.lock.items()}


def test_three_indexes_install_byte_for_byte(world):
    skills = add_and_approve(world, *REPOSITORIES)
    assert len(skills) > 230
    assert world.plan().json["changes"] == world.apply().json["changes"]
    assert all(read_files(world.skills / name) == read_files(folder) for name, folder in skills.items())
    before = snapshot(world.home)
    assert world.apply().json["changes"] == []
    assert snapshot(world.home) == before


def test_hermes_loads_them_and_its_curator_spares_them(world, hermes):
    names = sorted(add_and_approve(world, "google"))
    assert len(names) == len(list((corpus() / "google/skills/skills").rglob("SKILL.md")))
    record = {"created_by": "agent", "created_at": datetime.now(UTC).isoformat(), "state": "active", "use_count": 1}
    usage = json.dumps(dict.fromkeys([*names, "control"], record))
    write_files(world.skills, {".usage.json": usage, "control/SKILL.md": skill_md("control")})
    world.apply()
    seen = hermes("skills", *names)
    assert (sorted(seen["listed"]), seen["loaded"]) == (sorted([*names, "control"]), names)

    hermes("curate")
    assert os.listdir(world.skills / ".archive") == ["control"]
    assert hermes("sync")["copied"] == ["stock-skill"]
    assert world.plan("--exit-code").json["changes"] == []


def test_the_bundled_sync_drops_our_manifest_lines_and_the_plan_stays_empty(world, hermes):
    world.local("alpha")
    world.policy(manifest=True)
    world.apply()
    hermes("curate")
    assert hermes("sync")["cleaned"] == ["alpha"]
    assert world.plan("--exit-code").json["changes"] == []


def test_an_edit_by_the_agent_is_drift_and_is_rescued_and_repaired(world, hermes):
    world.local("alpha")
    world.apply()
    assert hermes("patch", "alpha", "Say hello.", "Say goodbye.")["success"]
    assert world.apply().actions() == {"alpha": "repair"}
    assert list(world.rescued.values()) == [skill_md("alpha", "Say goodbye.\n").encode()]
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha")


def test_hermes_reads_the_declared_config(world, hermes):
    world.local("alpha", metadata={"hermes": {"config": [{"key": "wiki.region", "description": "Which"}]}})
    world.declare("skills", "alpha", config={"wiki.region": "no"}, category="notes")
    world.apply()
    assert hermes("settings") == {"wiki.region": "no"}
