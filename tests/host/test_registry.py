"""Workers go through the same table as skills."""

import pytest

from reconciler.hermes.home import Home
from reconciler.hermes.workers import read_workers, write_workers
from reconciler.model.worker import Worker
from tests.support.world import cli


@pytest.fixture
def home(world):
    world.declare("workers", "auditor", role="Reviews", max_turns=3)
    return Home(world.home)


def test_a_worker_is_created_updated_and_removed(world, home):
    assert world.apply().actions("worker") == {"auditor": "create"}
    assert read_workers(home)["auditor"].conversation == "worker:auditor"
    world.declare("workers", "auditor", max_turns=9)
    assert "max_turns 3 -> 9" in cli("--apply").out
    assert read_workers(home)["auditor"].max_turns == 9
    world.write("workers", {})
    assert world.apply().actions("worker") == {"auditor": "remove"}
    assert read_workers(home) == {}


def test_an_edited_worker_is_repaired_and_a_strangers_left(world, home):
    world.apply()
    guest = Worker.from_data("guest", {})
    write_workers(home, {"auditor": read_workers(home)["auditor"]._replace(max_turns=99), "guest": guest})
    assert world.apply().actions("worker") == {"auditor": "repair"}
    assert read_workers(home)["auditor"].max_turns == 3
    assert read_workers(home)["guest"] == guest


def test_a_strangers_worker_of_that_id_is_a_conflict(world, home):
    write_workers(home, {"auditor": Worker.from_data("auditor", {"role": "Mine"})})
    assert world.apply(code=1).held == {"auditor": "conflict"}


def test_removing_workers_is_guarded(world, home):
    world.policy(max_removals=0)
    world.apply()
    world.write("workers", {})
    assert world.apply(code=1).held == {"auditor": "guard"}


def test_the_firewalls_hook_follows_its_worker(world, home):
    world.declare("workers", "auditor", firewall=True)
    assert world.apply().actions("hook") == {"firewall": "create"}
    assert world.plan().json["changes"] == []
    home.config.unlink()
    assert world.apply().actions("hook") == {"firewall": "repair"}
    world.declare("workers", "auditor", firewall=False)
    assert world.apply().actions("hook") == {"firewall": "remove"}
    assert "pre_tool_call" not in home.config.read_text()
