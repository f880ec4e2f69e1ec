"""Pins and manifest lines follow their skill, in files that belong to Hermes."""

import json

from tests.support.world import cli, write_files

PIN = {"pinned": True, "created_by": None, "state": "active"}


def usage(world):
    return json.loads((world.skills / ".usage.json").read_text())


def test_a_pin_is_merged_and_a_removal_restores_what_it_replaced(world, upstream):
    records = {"alpha": {"created_by": "agent", "agent_created": True, "use_count": 3}, "other": {"pinned": False}}
    write_files(world.skills, {".usage.json": json.dumps(records)})
    world.apply()
    assert usage(world) == {"alpha": {**PIN, "use_count": 3}, "other": {"pinned": False}}
    cli("remove", "alpha")
    world.apply()
    assert usage(world) == records


def test_counters_are_not_drift_and_an_unpinning_is_repaired(world, alpha):
    write_files(world.skills, {".usage.json": json.dumps({"alpha": {**PIN, "use_count": 9}})})
    assert world.plan().json["changes"] == []
    write_files(world.skills, {".usage.json": json.dumps({"alpha": {"pinned": False, "use_count": 9}})})
    assert world.apply().actions("pin") == {"alpha": "repair"}
    assert usage(world) == {"alpha": {**PIN, "use_count": 9}}


def test_the_manifest_is_left_alone_unless_the_policy_asks(world, upstream):
    manifest, theirs = world.skills / ".bundled_manifest", "plan:0123\r\n\nother:aiwg-managed\n"
    write_files(world.skills, {".bundled_manifest": theirs})
    world.apply()
    assert manifest.read_bytes() == theirs.encode()
    world.policy(manifest=True)
    assert world.apply().actions("manifest") == {"alpha": "create"}
    assert manifest.read_bytes() == f"{theirs}alpha:reconciler-managed\n".encode()
    world.policy(manifest=False)
    assert world.apply().actions("manifest") == {"alpha": "remove"}
    assert manifest.read_bytes() == theirs.encode()


def test_a_line_that_hermes_dropped_comes_back_quietly(world, upstream):
    world.policy(manifest=True)
    world.apply()
    write_files(world.skills, {".bundled_manifest": "plan:0123\n"})
    assert world.plan("--exit-code").json["changes"] == world.apply().json["changes"] == []
    assert (world.skills / ".bundled_manifest").read_text() == "plan:0123\nalpha:reconciler-managed\n"


def test_what_would_hide_a_skill_from_hermes_is_a_warning(world, upstream):
    files = {
        "config.yaml": "skills:\n  disabled: [alpha]\n",
        "skills/.curator_suppressed": "alpha\n",
        "active_profile": "work\n",
    }
    write_files(world.home, files)
    disabled, suppressed, profile = world.plan().json["warnings"]
    assert "skills.disabled" in disabled
    assert ".curator_suppressed" in suppressed
    assert "profiles/work" in profile
