import os
import plistlib
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.prerequisites import program
from tests.support.world import snapshot, write_files

AWKWARD = """it's "100%" $HOME; `x` \\% \\\\ &"""


def schedule(world, kind, *arguments, code=0):
    return world.cli("schedule", "--json", "--kind", kind, *arguments, code=code).json


def contents(world, kind, *arguments):
    return [file["content"] for file in schedule(world, kind, *arguments)["files"]]


def from_cron(line):
    """What cron hands to the shell."""
    command = line.split(maxsplit=5)[5]
    assert not re.search(r"(?<!\\)%|\\\\", command)
    return ["/bin/sh", "-c", command.replace(r"\%", "%")]


def from_systemd(unit):
    """Each command of a service, by the rules of systemd.service(5)."""
    for line in re.findall(r"^Exec\w+=(.*)", unit, re.M):
        assert not re.search(r"[%$]", line.replace("%%", "").replace("$$", ""))
        words = re.findall(r'"((?:\\.|[^"\\])*)"|(\S+)', line.replace("%%", "%").replace("$$", "$"))
        yield [re.sub(r"\\(.)", r"\1", quoted) or bare for quoted, bare in words]


COMMANDS = {
    "cron": lambda text: [from_cron(text.splitlines()[0])],
    "launchd": lambda text: [plistlib.loads(text.encode())["ProgramArguments"]],
    "systemd": from_systemd,
}


@pytest.mark.parametrize("kind", COMMANDS)
def test_the_job_applies_with_awkward_paths_and_writes_metrics_despite_a_hold(world, kind):
    world.local("notes")
    world.local("taken")
    home = world.root / AWKWARD
    write_files(home, {"skills/taken/SKILL.md": "mine"})
    text = contents(world, kind, "--home", AWKWARD, "--host", "a b", "--metrics", home / "m.prom")[0]

    codes = [subprocess.run(command, cwd="/", capture_output=True).returncode for command in COMMANDS[kind](text)]

    assert codes[0] == 1
    assert (home / "skills/notes/SKILL.md").exists()
    assert re.search(r'^reconciler_held\{host="a b",.*code="conflict"\} 1$', (home / "m.prom").read_text(), re.M)
    assert not list(home.glob("*.tmp"))


@pytest.mark.parametrize("every", ["1m", "15m", "1h", "6h", "1d"])
def test_systemd_accepts_the_units(world, every, monkeypatch):
    world.local("notes")
    write_files(world.root, {f"{AWKWARD}/reconcile*": "#!/bin/sh\n"})
    if every == "1h":
        monkeypatch.setattr("sys.argv", [f"{AWKWARD}/reconcile"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(world.root / AWKWARD))
    files = schedule(world, "systemd", "--every", every, "--home", AWKWARD, "--metrics", "m.prom")["files"]
    write_files(world.root / "units", {Path(file["path"]).name: file["content"] for file in files})

    verify = [program("systemd-analyze"), "verify", *(world.root / "units").iterdir()]
    done = subprocess.run(verify, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert "hermes-reconciler" not in done.stderr


def test_printing_registers_nothing(world, private_home):
    world.local("notes")
    before = snapshot(private_home)
    for kind in COMMANDS:
        printed = world.cli("schedule", "--format", kind).out
        assert "--apply" in printed
        assert "--confirm" in printed
    assert snapshot(private_home) == before
    assert not world.home.exists()


def test_the_options_reach_the_command_as_absolute_paths(world):
    write_files(world.root, {"signers": ""})
    options = ("--state", "git@git.example:a/b", "--ref", "canary", "--home", "h", "--allowed-signers", "signers")
    apply, refresh, gc = (job["command"] for job in schedule(world, "cron", *options)["jobs"])
    assert os.path.isabs(apply[0])
    assert apply[1:] == [
        *("--apply", *options[:4], "--home", f"{world.root}/h", "--allowed-signers", f"{world.root}/signers")
    ]
    assert refresh[1:] == ["refresh", "--confirm", "--home", f"{world.root}/h"]
    assert gc[1:] == ["gc", "--home", f"{world.root}/h"]


@pytest.mark.parametrize(("every", "runs"), [("5m", 288), ("900s", 96), ("1h", 24), ("6h", 4), ("1d", 1)])
def test_jitter_is_stable_scatters_hosts_and_keeps_the_interval(world, every, runs):
    world.local("notes")
    lines = [contents(world, "cron", "--every", every, "--host", f"h{n}")[0] for n in (0, *range(8))]
    assert lines[0] == lines[1]
    assert len({line.partition(";")[0] for line in lines}) > 4
    minutes, hours = lines[0].split()[:2]
    assert len(minutes.split(",")) * (24 if hours == "*" else len(hours.split(","))) == runs


@pytest.mark.parametrize("kind", COMMANDS)
def test_installing_twice_changes_nothing_and_homes_stay_apart(world, kind):
    world.local("notes")

    def changes(*arguments):
        return schedule(world, kind, *arguments)["changed"]

    assert [changes("--install"), changes("--install")] == [True, False]
    assert changes("--install", "--home", "other")
    assert changes("--install", "--every", "5m")
    assert [changes("--uninstall"), changes("--uninstall")] == [True, False]
    assert not changes("--install", "--home", "other")


def test_timers_are_enabled_and_agents_loaded(world, private_home):
    world.local("notes")
    apply, refresh, gc = (job["name"] for job in schedule(world, "systemd", "--install")["jobs"])
    schedule(world, "launchd", "--install")
    assert f"--user enable --now {apply}.timer {refresh}.timer {gc}.timer" in (private_home / "calls").read_text()
    assert (private_home / f".config/systemd/user/{apply}.service").exists()
    assert len(list(private_home.glob("loaded-*"))) == 3
    assert (private_home / f"Library/LaunchAgents/{apply}.plist").exists()


def test_other_cron_lines_keep_their_bytes(world, private_home):
    world.local("notes")
    theirs = b"MAILTO=me\n# caf\xe9\r\n\n0 0 * * * reconcile --apply # mine"
    (private_home / "crontab").write_bytes(theirs)
    schedule(world, "cron", "--install")
    schedule(world, "cron", "--install", "--every", "1h")
    assert (private_home / "crontab").read_bytes().count(b"# hermes-reconciler-") == 3
    schedule(world, "cron", "--uninstall")
    assert (private_home / "crontab").read_bytes() == theirs + b"\n"


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_scheduler_that_refuses_leaves_nothing_behind(world, private_home, monkeypatch, kind):
    monkeypatch.setattr("reconciler.app.schedule.launchd._PAUSES", (0, 0))
    world.local("notes")
    write_files(private_home, {"refuse": "Permission denied", "crontab": "mine\n"})
    assert "Permission denied" in schedule(world, kind, "--install", code=3)["errors"][0]["message"]
    assert not list(private_home.rglob("hermes-reconciler-*"))
    assert "crontab -\n" not in (private_home / "calls").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        *(("--every", every) for every in ("7m", "0m", "90m", "15", "30s", "2d")),
        ("--home", "two\nlines"),
        ("--state", "nowhere"),
        ("--state", "https://user:secret@git.example/a"),
        ("--allowed-signers", "nowhere"),
        ("--metrics", "."),
        ("--metrics", "nowhere/m.prom"),
        ("--uninstall",),
    ],
)
def test_bad_options_install_nothing(world, private_home, arguments):
    world.local("notes")
    assert "secret" not in str(schedule(world, "cron", "--install", *arguments, code=2))
    assert not (private_home / "calls").exists()


def test_a_schedule_without_gc_gains_it_and_it_runs_daily(world, private_home):
    world.local("notes")
    jobs = schedule(world, "cron", "--install")["jobs"]
    crontab = private_home / "crontab"
    apply, refresh, gc = crontab.read_text().splitlines(keepends=True)
    crontab.write_text(apply + refresh)
    assert schedule(world, "cron", "--install")["changed"]
    assert crontab.read_text() == apply + refresh + gc
    assert jobs[2]["every_minutes"] == 24 * 60
    assert gc.split()[0] not in apply.split()[0].split(",")
    assert subprocess.run(from_cron(gc)).returncode == 0


@pytest.mark.parametrize(("refusals", "code", "runs_an_hour"), [(2, 0, 12), (4, 3, 4)])
def test_launchd_is_asked_again_and_the_job_is_never_left_unloaded(
    world, private_home, monkeypatch, refusals, code, runs_an_hour
):
    monkeypatch.setattr("reconciler.app.schedule.launchd._PAUSES", (0, 0))
    world.local("notes")
    name = schedule(world, "launchd", "--install")["jobs"][0]["name"]
    write_files(private_home, {f"busy-{number}": "" for number in range(refusals)})
    schedule(world, "launchd", "--install", "--every", "5m", code=code)
    agent = plistlib.loads((private_home / f"Library/LaunchAgents/{name}.plist").read_bytes())
    assert ((private_home / f"loaded-{name}").exists(), len(agent["StartCalendarInterval"])) == (True, runs_an_hour)


def test_a_mac_with_no_desktop_gets_a_background_agent(world, private_home):
    world.local("notes")
    (private_home / "no-desktop").touch()
    name = schedule(world, "launchd", "--install")["jobs"][0]["name"]
    agent = plistlib.loads((private_home / f"Library/LaunchAgents/{name}.plist").read_bytes())
    assert agent["LimitLoadToSessionType"] == "Background"
    assert (private_home / f"loaded-{name}").read_text() == f"user/{os.getuid()}\n"
    schedule(world, "launchd", "--uninstall")
    assert not list(private_home.glob("loaded-*"))


def test_a_job_keeps_the_models_hub_unless_it_holds_a_password(world, monkeypatch):
    world.local("notes")
    for hub, is_kept in (("https://hub.example", True), ("https://ann:secret@hub.example", False)):
        monkeypatch.setenv("HF_ENDPOINT", hub)
        assert ("hub.example" in str(schedule(world, "cron"))) == is_kept
