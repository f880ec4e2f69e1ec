import re
import subprocess

from tests.fleet.conftest import EXAMPLES
from tests.support.capabilities import declare_server
from tests.support.prerequisites import program
from tests.support.world import Upstream, write_files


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
    assert used <= set(re.findall(r"^\w+", metrics(world), re.M))
