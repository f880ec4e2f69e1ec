"""What a host sends, where to, and when."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.fleet.server import GitServer
from reconciler.app.reporting import check_place, send_report
from reconciler.fleet.places import open_place
from reconciler.hermes.home import Home
from reconciler.host.attempts import Attempt, record_attempt
from reconciler.model.errors import InputError
from tests.support.world import git, skill_md, snapshot, write_files

FIFTY = {f"host-{number}": b"%d" % number for number in range(50)}


def send(home, reports, offline=False):
    return send_report(Home(home), reports.place, offline=offline)


def later(monkeypatch, seconds):
    now = time.time()
    monkeypatch.setattr("time.time", lambda: now + seconds)


@pytest.fixture
def host(world, no_flush):
    world.local("alpha", version="1.2")
    world.apply("--host", "Web 1")
    return world.home


def test_a_report_says_what_the_host_has(world, reports):
    world.local("alpha", version="1.2")
    world.policy(revoked=["leaky"])
    write_files(world.skills, {"leaky/SKILL.md": skill_md("leaky")})
    world.apply("--host", "Web 1", code=1)
    write_files(world.skills, {"alpha/SKILL.md": skill_md("alpha", "Edited.\n")})
    assert send(world.home, reports) == ()
    report = reports.only()
    assert list(reports.contents()) == [f"web-1-{report['instance']}"]
    assert (report["version"], report["host"], report["source"]) == (1, "Web 1", str(world.state))
    alpha, leaky = report["resources"]
    assert (alpha["name"], alpha["version"], alpha["drift"], alpha["verdict"]) == ("alpha", "1.2", "edited", "PASS")
    assert (leaky["name"], leaky["managed"], leaky["revoked"]) == ("leaky", False, True)
    assert report["revoked"] == [{"target": "hermes", "kind": "skill", "name": "leaky"}]


def test_it_is_sent_on_a_change_and_hourly_and_else_nothing_is_contacted(world, host, reports, monkeypatch):
    send(host, reports)
    first, home = reports.only(), snapshot(host)
    world.apply()
    away = reports.folder.rename(world.root / "away")
    later(monkeypatch, 3500)
    assert send(host, reports) == ()
    assert not reports.folder.exists()
    away.rename(reports.folder)

    later(monkeypatch, 101)
    send(host, reports)
    assert reports.only()["sent_at"] > first["sent_at"] + 3600
    assert snapshot(host) == home

    write_files(world.skills, {"mine/SKILL.md": skill_md("mine")})
    send(host, reports)
    assert [each["name"] for each in reports.only()["resources"]] == ["alpha", "mine"]


def test_a_clock_that_is_set_back_delays_no_heartbeat(host, folder, monkeypatch):
    send(host, folder)
    first = folder.only()["sent_at"]
    later(monkeypatch, -86400)
    send(host, folder)
    assert folder.only()["sent_at"] < first


def test_a_repository_gets_one_ref_with_no_history_and_no_branch(world, host, repository, monkeypatch):
    send(host, repository)
    later(monkeypatch, 3601)
    send(host, repository)
    (ref,) = git(repository.folder, "for-each-ref", "--format=%(refname)").split()
    assert ref.startswith("refs/reports/web-1-")
    assert git(repository.folder, "rev-list", "--count", "--all") == "1"
    assert git(repository.folder, "ls-tree", "--name-only", ref) == "report.json"


def test_a_failure_is_a_fault_and_the_next_call_tries_again(world, host, reports):
    away = reports.folder.rename(world.root / "away")
    reports.folder.write_text("in the way")
    (fault,) = send(host, reports)
    assert (fault.code, bool(fault.remedy)) == ("report", True)
    assert str(reports.folder) in fault.message
    reports.folder.unlink()
    away.rename(reports.folder)
    assert send(host, reports) == ()
    assert reports.only()["host"] == "Web 1"


def test_offline_only_a_folder_is_written(host, folder, repository):
    assert send(host, repository, offline=True) == send(host, folder, offline=True) == ()
    assert (len(repository.contents()), len(folder.contents())) == (0, 1)


def test_namesakes_keep_a_report_each(world, host, folder):
    send(host, folder)
    send(shutil.copytree(host, world.root / "copy"), folder)
    shutil.rmtree(host)  # another laptop, with the same name and the same path
    world.apply("--host", "Web 1")
    send(host, folder)
    assert [json.loads(content)["host"] for content in folder.contents().values()] == ["Web 1"] * 3


def test_a_renamed_host_leaves_no_report_behind(world, host, reports):
    send(host, reports)
    world.apply("--host", "web-2")
    send(host, reports)
    assert reports.only()["host"] == "web-2"


def test_a_host_that_cannot_read_its_records_says_so(host, folder):
    inventory = host / "reconciler/inventory.json"
    inventory.write_text(json.dumps(json.loads(inventory.read_text()) | {"version": 99}))
    assert send(host, folder) == ()
    assert "format version 99" in folder.only()["errors"][0]


def test_a_link_in_the_folder_is_replaced_and_not_followed(world, host, folder, monkeypatch):
    send(host, folder)
    (file,) = folder.folder.iterdir()
    file.unlink()
    write_files(world.root, {"precious": "Mine."})
    file.symlink_to(world.root / "precious")
    later(monkeypatch, 3601)
    send(host, folder)
    assert ((world.root / "precious").read_text(), folder.only()["host"]) == ("Mine.", "Web 1")


def test_no_secret_leaves_the_host(world, folder, monkeypatch):
    token = "ghp_" + "Zq8" * 12
    monkeypatch.setenv("FORGE_TOKEN", "from-the-environment")
    server = "{command: serve, args: [--key, in-an-argument], env: {KEY: in-a-servers-env}}"
    write_files(world.home, {".env": "API_KEY=from-the-dotenv\n", "config.yaml": f"mcp_servers:\n  mine: {server}\n"})
    world.local("alpha")
    world.declare("settings", "ours", values={"model.default": "in-a-config-value"})
    world.apply()
    errors = (
        "cannot fetch https://me:in-a-url@git.example/x?sig=in-a-query: refused",
        f"the server said {token}, from-the-environment and from-the-dotenv",
        "config.yaml:3:1: found undefined alias 'in-a-quote' of 'alpha'",
    )
    record_attempt(Home(world.home).store, Attempt(None, (), errors), touch_store=True)
    send(world.home, folder)
    report = folder.only()
    assert [word for word in ("in-a", "from-the", token) if word in json.dumps(report)] == []
    assert report["errors"][0] == "cannot fetch https://****@git.example/x?**** refused"
    assert report["errors"][2].endswith("alias '****' of 'alpha'")
    assert "mine" in [each["name"] for each in report["resources"]]


def write_at_once(place):
    with ThreadPoolExecutor(len(FIFTY)) as pool:
        list(pool.map(open_place(place).write, FIFTY, FIFTY.values()))
    return dict(open_place(place).read())


def test_fifty_that_write_at_once_lose_nothing(folder):
    assert write_at_once(folder.place) == FIFTY


def test_fifty_that_push_at_once_lose_nothing(world, repository, monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "http")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    git(repository.folder, "config", "http.receivepack", "true")
    with GitServer(world.root) as server:
        server.gather_pushes(len(FIFTY))
        assert write_at_once(f"{server.url}/reports.git") == FIFTY


def test_a_push_that_is_declined_says_why_and_undoes_no_apply(world, repository):
    git(repository.folder, "config", "receive.hideRefs", "refs/reports")
    world.local("alpha")
    (error,) = world.apply("--report", repository.place, code=3).json["errors"]
    assert "hidden ref" in error["message"]
    assert (world.skills / "alpha/SKILL.md").exists()


def test_a_place_is_remembered_in_a_form_that_means_the_same_anywhere(world, private_home):
    git(world.root, "init", "--quiet", "--bare", "bare")
    typed = ["reports", "~/reports", "bare", "git@git.example:acme/reports"]
    remembered = [str(world.root / "reports"), str(private_home / "reports"), (world.root / "bare").as_uri(), typed[3]]
    assert list(map(check_place, typed)) == list(map(check_place, remembered)) == remembered


@pytest.mark.parametrize("place", ["", "https://me:hunter2@git.example/r", "ext::sh", "s3://bucket", "a\nb", "file"])
def test_a_bad_place_is_refused_with_a_remedy(world, place):
    write_files(world.root, {"file": ""})
    with pytest.raises(InputError) as refusal:
        check_place(place)
    assert refusal.value.faults[0].remedy
    assert "hunter2" not in str(refusal.value)
