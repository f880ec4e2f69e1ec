"""The main job, from real skills to a real Hermes."""

import json
import os
from datetime import UTC, datetime
from functools import partial

import pytest

from tests.support.hermes import REPOSITORIES, add_and_approve, ask_hermes
from tests.support.prerequisites import corpus
from tests.support.world import read_files, skill_md, snapshot, write_files


@pytest.fixture(params=["0.19.0", "0.13.0"])
def hermes(request, world):
    return partial(ask_hermes, request.param, world, world.home)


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
