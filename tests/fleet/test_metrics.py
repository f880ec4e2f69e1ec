import json
import re
import shutil
import subprocess

from tests.fleet.conftest import EXAMPLES
from tests.support.capabilities import declare_server
from tests.support.prerequisites import program
from tests.support.world import FAIL_TEXT, Upstream, skill_md, write_files


def metrics(world, *arguments):
    return world.cli("status", "--format", "prometheus", *arguments).out


def total(text, name):
    return sum(map(int, re.findall(rf"^reconciler_{name}\{{.*\}} (\d+)$", text, re.M)))


def health(world):
    text = metrics(world)
    return {name: total(text, name) for name in ("last_attempt_success", "behind", "drifted", "held")}


WELL = {"last_attempt_success": 1, "behind": 0, "drifted": 0, "held": 0}


def test_promtool_accepts_them_whatever_the_labels_hold(world):
    text = metrics(world, "--host", 'a"b\\c\nd\udcff')
    done = subprocess.run([program("promtool"), "check", "metrics"], input=text.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert r'host="a\"b\\c\nd\\udcff"' in text


def states(world):
    series = re.findall(r'^reconciler_resources.*,name="(.*?)".*,version="(.*?)".*,state="(\w+)"', metrics(world), re.M)
    return {name: (version, state) for name, version, state in series}


def test_each_resource_has_a_series_with_its_version_and_state(world):
    for name in ("well", "changed", "gone", "waiting"):
        world.local(name, version="1.2")
    declare_server(world, "files")
    world.apply()
    world.local("waiting", FAIL_TEXT, version="2.0")
    world.apply(code=1)
    write_files(world.skills, {"changed/extra.txt": "x", "mine/SKILL.md": skill_md("mine", version="0.1")})
    shutil.rmtree(world.skills / "gone")
    found = states(world)
    assert found.pop("files")[1] == "ok"
    assert found == {
        "well": ("1.2", "ok"),
        "changed": ("1.2", "edited"),
        "gone": ("1.2", "missing"),
        "waiting": ("1.2", "held"),
        "mine": ("0.1", "unmanaged"),
    }
    write_files(world.home, {"config.yaml": "mcp_servers: ["})
    assert states(world)["files"][1] == "unreadable"


def test_what_is_revoked_counts_until_it_is_gone(world):
    world.policy(revoked=["miner"])
    copies = {"miner/SKILL.md": skill_md("miner"), "mine/inner/SKILL.md": skill_md("miner")}
    write_files(world.skills, {"mine/SKILL.md": skill_md("mine"), **copies})
    world.apply(code=1)
    assert total(metrics(world), "revoked") == 2
    assert states(world) == {"miner": ("", "revoked"), "mine": ("", "unmanaged")}
    shutil.rmtree(world.skills)
    assert re.search(r"^reconciler_revoked\{.*\} 0$", metrics(world), re.M)


def test_names_that_come_out_alike_are_one_series_of_bounded_length(world):
    names = ("a\x1b", "a\\x1b", "b" * 300 + "1", "b" * 300 + "2", 'c"\n} 1')
    write_files(world.home, {"config.yaml": json.dumps({"mcp_servers": {name: {"command": "x"} for name in names}})})
    text = metrics(world)
    done = subprocess.run([program("promtool"), "check", "metrics"], input=text.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    series = re.findall(r'^reconciler_resources.*,name="(.*)",owner.* (\d+)$', text, re.M)
    assert series == [(r"a\\x1b", "2"), ("b" * 200, "2"), (r"c\"\n} 1", "1")]


def test_a_host_that_never_applied_or_that_failed_is_not_healthy(world):
    assert health(world) == WELL | {"last_attempt_success": 0, "behind": 1}
    world.local("notes")
    world.apply()
    assert health(world) == WELL
    world.declare("skills", "notes", typo=1)
    world.apply(code=2)
    assert health(world) == WELL | {"last_attempt_success": 0}


def test_a_refused_revision_and_drift_show(world):
    world.local("notes")
    remote = Upstream(world.state, "https://git.example/state")
    remote.commit()
    world.apply("--state", remote.url)
    remote.commit({"skills.yaml": "skills: ["})
    world.apply("--state", remote.url, code=1)
    write_files(world.skills, {"notes/extra.txt": "x"})
    assert health(world) == WELL | {"behind": 1, "held": 1, "drifted": 1}


def test_the_alert_rules_pass_their_tests_and_name_real_metrics(world):
    done = subprocess.run([program("promtool"), "test", "rules", EXAMPLES / "alerts.test.yml"], capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    declare_server(world, "files")
    world.apply()
    used = set(re.findall(r"\breconciler_\w+", (EXAMPLES / "alerts.yml").read_text()))
    used -= {"reconciler_gateway_up", "reconciler_tasks"}  # tests/workers/test_operating.py has a home with tasks
    assert used <= set(re.findall(r"^\w+", metrics(world), re.M))
