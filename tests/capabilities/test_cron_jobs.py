import fcntl
import json

import pytest

from tests.support.capabilities import job, jobs_of, resources, write_jobs
from tests.support.children import give_up_capabilities, in_child
from tests.support.world import FAIL_TEXT, cli, write_files

TOKEN = "ghp_" + "x7Kq9LmZ2pRt5VwY8bNc3DfG6hJs1AeU4oIi"
RUN = {
    "next_run_at": "2030-01-01T09:00:00",
    "last_status": "ok",
    "state": "error",
    "repeat": {"times": None, "completed": 4},
}


@pytest.fixture
def standup(world):
    world.declare("cron_jobs", "standup", schedule="0 9 * * 1-5", prompt="Write the note.")
    world.apply()

    def edit(**fields):
        write_jobs(world.home, jobs_of(world.home)["standup"] | fields)

    return edit


def test_the_schedulers_fields_are_no_drift_and_stay_until_the_schedule_changes(world, standup):
    standup(**RUN, skills=[], skill=None, model=None)
    assert world.plan().json["changes"] == []
    world.declare("cron_jobs", "standup", prompt="Write a short note.")
    assert [change["restart"] for change in world.apply().json["changes"]] == [False]
    assert jobs_of(world.home)["standup"].items() >= RUN.items()
    world.declare("cron_jobs", "standup", schedule="every 2h")
    world.apply()
    stored = jobs_of(world.home)["standup"]
    assert (stored["schedule"]["minutes"], "next_run_at" in stored, stored["last_status"]) == (120, False, "ok")


@pytest.mark.parametrize(
    "fields",
    [
        {"enabled": False},
        {"deliver": "telegram"},
        {"script": "x.sh"},
        {"repeat": {"times": 1}},
        {"schedule": {}},
        {"skill": "x"},
    ],
    ids=str,
)
def test_a_change_to_what_it_does_is_drift(world, standup, fields):
    standup(**fields)
    assert world.apply().actions("cron_job") == {"standup": "repair"}
    assert (world.apply().json["changes"], len(world.rescued)) == ([], 1)


def test_it_waits_for_hermess_lock_and_delays_nothing_else(world, standup, monkeypatch):
    monkeypatch.setattr("reconciler.hermes.cron._LOCK_SECONDS", 0.1)
    world.declare("cron_jobs", "standup", schedule="every 1d")
    world.local("alpha")
    with open(world.home / "cron/.jobs.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        result = world.apply(code=3)
    assert (result.actions(), result.actions("cron_job")) == ({"alpha": "create"}, {})
    assert world.apply().actions("cron_job") == {"standup": "update"}


def test_an_edited_script_is_rescued_and_an_old_one_goes(world):
    world.declare("cron_jobs", "count", schedule="every 5m", script="count.sh", no_agent=True)
    write_files(world.state, {"count.sh": "echo 1\r\n"})
    world.apply()
    (script,) = world.home.glob("scripts/**/count.sh")
    script.write_text("echo mine\n")
    assert (world.apply().actions("cron_job"), script.read_bytes()) == ({"count": "repair"}, b"echo 1\n")
    assert any(b"echo mine" in content for content in world.rescued.values())
    write_files(world.state, {"count.sh": "echo 2\n"})
    world.apply()
    assert [file.read_text() for file in world.home.glob("scripts/**/count.sh")] == ["echo 2\n"]


def test_a_prompt_and_a_script_meet_the_gate(world):
    world.declare("cron_jobs", "count", schedule="every 5m", script="count.sh", no_agent=True)
    write_files(world.state, {"count.sh": FAIL_TEXT.split("\n")[1]})
    world.declare("cron_jobs", "standup", schedule="every 5m", prompt=FAIL_TEXT)
    assert (world.apply(code=1).held, jobs_of(world.home)) == ({"count": "blocked", "standup": "blocked"}, {})
    assert not (world.home / "scripts").exists()


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ({"schedule": "30m"}, "no schedule that recurs"),
        ({"schedule": "2030-01-01T09:00"}, "no schedule that recurs"),
        ({"schedule": "0 25 * * *"}, "no schedule that recurs"),
        ({"schedule": "0 0 30 2 *"}, "no schedule that recurs"),
        ({"prompt": None}, "nothing to do"),
        ({"no_agent": True}, "only a script can run"),
        ({"skills": ["beta"]}, "'beta' is not in `skills`"),
        ({"skills": ["alpha"]}, "not declared for every host of this cron job"),
        ({"script": "absent.sh"}, "is not a file of the desired state"),
    ],
    ids=str,
)
def test_a_wrong_entry_is_refused_at_its_line(world, entry, words):
    world.write("groups", {"lab": ["lab-*"]})
    world.local("alpha")
    world.declare("skills", "alpha", groups=["lab"])
    world.declare("cron_jobs", "standup", **{"schedule": "every 1h", "prompt": "Go.", **entry})
    (error,) = world.plan(code=2).json["errors"]
    assert (words in error["message"], error["file"]) == (True, "desired-state/cron_jobs.yaml")


def test_a_skill_that_a_job_uses_is_not_removed_and_its_revocation_pauses_the_job(world):
    world.local("alpha")
    world.declare("cron_jobs", "standup", schedule="every 1h", skills=["alpha"])
    world.apply()
    assert "cron job 'standup' uses 'alpha'" in cli("remove", "alpha", code=2).err
    assert "is paused" in cli("revoke", "alpha", "--reason", "it leaks").out
    world.apply()
    assert jobs_of(world.home)["standup"]["enabled"] is False


def test_removing_a_skill_that_an_unmanaged_job_or_bundle_uses_is_a_warning(world):
    world.local("alpha")
    world.apply()
    write_jobs(world.home, job("Daily digest", skills=["alpha"]))
    write_files(world.home, {"skill-bundles/kit.yaml": "name: Kit\nskills: [alpha]\n"})
    assert world.plan().json["warnings"] == []
    cli("remove", "alpha")
    assert world.plan().json["warnings"] == [
        "alpha is removed, and the bundle kit uses it",
        "alpha is removed, and the unmanaged cron job daily-digest uses it",
    ]


@pytest.fixture
def adopted(world):
    write_jobs(world.home, job("standup"))
    world.declare("cron_jobs", "standup", schedule="0 9 * * *", prompt="Sum up.")
    assert world.apply().actions("cron_job") == {"standup": "adopt"}
    return jobs_of(world.home)["standup"]


def stored_ids(world):
    return [each["id"] for each in json.loads((world.home / "cron/jobs.json").read_text())["jobs"]]


def test_an_adopted_job_keeps_its_id_and_is_found_under_any_title(world, adopted):
    assert adopted["id"] == job("standup")["id"]
    write_jobs(world.home, adopted | {"name": "Daily"})
    assert world.apply().json["changes"] == []
    write_jobs(world.home, adopted, job("standup", id="theirs"))
    cli("revoke", "cron_job/standup", "--reason", "it leaks")
    world.apply(code=1)
    assert stored_ids(world) == ["theirs"]


def test_a_revocation_names_a_persons_job_of_the_same_title_and_leaves_it(world, standup):
    write_jobs(world.home, jobs_of(world.home)["standup"], job("standup", id="theirs"))
    cli("revoke", "cron_job/standup", "--reason", "it leaks")
    planned, applied = world.plan(code=1), world.apply(code=1)
    assert planned.held == applied.held == {"theirs": "blocked"}
    assert (stored_ids(world), world.rescued) == (["theirs"], {})


def test_two_jobs_with_one_script_do_not_share_its_file(world):
    world.write("skills", {})
    write_files(world.state, {"s.sh": "echo one\n"})
    world.policy(on_drift="hold")
    world.declare("cron_jobs", "first", schedule="every 1h", script="s.sh")
    world.apply()
    script = world.home / "scripts" / jobs_of(world.home)["first"]["script"]
    script.write_text("echo mine\n")
    world.declare("cron_jobs", "second", schedule="every 1h", script="s.sh")
    assert (world.apply(code=1).held, script.read_text()) == ({"first": "drift"}, "echo mine\n")


def test_an_edited_script_is_rescued_although_its_job_was_deleted(world):
    world.write("skills", {})
    write_files(world.state, {"s.sh": "echo one\n"})
    world.declare("cron_jobs", "first", schedule="every 1h", script="s.sh")
    world.apply()
    (world.home / "scripts" / jobs_of(world.home)["first"]["script"]).write_text("echo mine\n")
    write_jobs(world.home)
    world.apply()
    assert list(world.rescued.values()) == [b"echo mine\n"]


@pytest.mark.parametrize("prompt", [f"{TOKEN} is it", f"Fetch my work with {TOKEN}"])
def test_a_title_that_hermes_made_from_a_secret_is_not_printed(world, prompt):
    write_jobs(world.home, job(prompt[:50], id="a1b2", prompt=prompt))
    assert [name for _, _, name in resources("cron_job")] == ["a1b2"]


def test_what_a_job_may_use_and_where_it_sends_are_trust_changes(world, pr):
    world.declare("cron_jobs", "standup", schedule="every 1h", prompt="Sum up.", enabled_toolsets=["web", "file"])
    pr.merge()

    def widens():
        return {change["what"]: change["widens"] for change in pr.check().json["trust_changes"]}

    world.declare("cron_jobs", "standup", enabled_toolsets=["web"])
    assert widens() == {"enabled_toolsets changed": False}
    world.declare("cron_jobs", "standup", enabled_toolsets=["terminal"], base_url="https://models.example.net/v1")
    assert widens() == {"enabled_toolsets changed": True, "base_url changed": True}


def test_the_diff_shows_the_edit_that_will_be_undone_without_its_secret(world, standup):
    standup(prompt="Write the note.\nThen log in with password=hunter2pw9.")
    report = cli("--plan", "--diff").out
    assert ("-Then log in with password=****" in report, "hunter2" in report) == (True, False)


def test_a_revocation_goes_past_an_unreadable_attempt_and_a_kills_leftover_is_swept(world, standup):
    (world.home / "reconciler/attempt.json").unlink()
    (world.home / "reconciler/attempt.json").mkdir()
    write_files(world.home, {"cron/.jobs.json.reconcile-1bf9ec61.tmp": "{"})
    world.apply()
    assert not list(world.home.glob("cron/*.tmp"))
    cli("revoke", "cron_job/standup", "--reason", "it leaks")
    world.apply()
    assert jobs_of(world.home) == {}


@pytest.mark.parametrize("locked", ["scripts", "scripts/reconciler/kept-*/s.sh"])
def test_a_script_that_cannot_be_read_holds_its_job_and_stops_no_revocation(world, locked):
    for name in ("kept", "leaky"):
        world.declare("cron_jobs", name, schedule="every 1h", script="s.sh")
    write_files(world.state, {"s.sh": "echo 1\n"})
    world.apply()
    cli("revoke", "cron_job/leaky", "--reason", "it leaks")

    def scenario():
        give_up_capabilities()
        (hold,) = world.apply(code=1).json["held"]
        assert (hold["name"], hold["reason"]) == ("kept", "its script cannot be read: Permission denied")

    (path,) = world.home.glob(locked)
    path.chmod(0)
    code = in_child(scenario)
    path.chmod(0o755)
    assert (code, list(jobs_of(world.home))) == (0, ["kept"])
