from pathlib import Path

import pytest

from tests.dispatch.steps import discover, found, inject, install, refresh, vet
from tests.support.world import cli, snapshot, write_files


def statuses(result):
    return {index["index"]: (index["status"], index["entries"]) for index in result["planned_indexes"]}


@pytest.mark.parametrize("options", [(), ("--dry-run",), ("--confirm", "--dry-run")])
def test_a_plan_writes_nothing(world, private_home, options):
    world.upstream().publish("one")
    world.apply()
    before = snapshot(world.root) | snapshot(private_home)
    result = cli("refresh", "--json", *options).json
    assert (result["dry_run"], result["pulled"], statuses(result)) == (True, False, {"trusted": ("planned", 0)})
    assert snapshot(world.root) | snapshot(private_home) == before


def test_a_failed_pull_keeps_its_catalogue_and_delays_no_other(world):
    trusted, known = world.upstream(), world.upstream("known")
    trusted.publish("kafka")
    known.publish("redis")
    refresh()
    known.publish("flink")
    with trusted.down():
        result = refresh(code=3)
    assert statuses(result) == {"known": ("pulled", 2), "trusted": ("failed", 1)}
    assert found("kafka") + found("flink") == ["trusted/kafka", "known/flink"]


def test_what_changed_upstream_is_listed_and_not_moved(world):
    upstream = world.upstream()
    for name in ("declared", "vetted", "steady"):
        upstream.publish(name)
    install(world, "trusted/declared")
    vet("vetted")
    vet("steady")
    upstream.publish("declared", "Newer.\n")
    upstream.publish("vetted", "Newer.\n")
    assert {moved["name"]: moved["command"] for moved in refresh()["vaulted_update_candidates"]} == {
        "declared": "reconcile update declared",
        "vetted": "reconcile vet --name trusted/vetted",
    }
    assert "Newer" not in inject("vetted")["args"][1] + inject("declared")["args"][1]


def test_a_malformed_snapshot_is_named_with_its_place(world):
    world.declare("indexes", "hub", snapshot="hub.json")
    write_files(world.state, {"hub.json": '{"skills":\n[oops]}'})
    assert "hub.json:2:2" in cli("refresh", "--confirm", code=3).out
    assert "hub.json:2:2" in cli("discover", "--task", "anything").out


def test_a_damaged_catalogue_is_made_again(world):
    world.upstream().publish("kafka")
    (file,) = map(Path, refresh()["planned_indexes"][0]["cached_files"])
    intact = file.read_bytes()
    file.write_bytes(intact[:-4096] + b"\xff" * 4096)
    refresh()
    assert found("kafka") == ["trusted/kafka"]
    refresh()
    assert file.read_bytes() == intact


def test_a_host_that_may_vet_nothing_pulls_nothing_and_says_so(world, private_home):
    upstream = world.upstream()
    upstream.publish("kafka")
    upstream.publish("redis")
    world.policy(ad_hoc_skills=False)
    install(world, "trusted/redis")
    before = snapshot(private_home)
    with upstream.down():
        result = refresh()
    assert statuses(result) == statuses(cli("refresh", "--json").json) == {"trusted": ("left", 0)}
    assert "Left trusted" in result["note"]
    assert snapshot(private_home) == before
    assert found("redis") == ["trusted/redis"]
    (warning,) = discover("kafka")["warnings"]
    assert "ad_hoc_skills is false" in warning

    assert statuses(refresh("--state", world.state)) == {"trusted": ("pulled", 2)}
    assert (found("kafka", "--state", world.state), found("kafka")) == (["trusted/kafka"], [])
