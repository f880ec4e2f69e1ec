"""An option that goes unused gets one line on standard error, and changes nothing else."""

import pytest

from tests.support.world import cli, write_files


def warnings(result):
    return [line.removeprefix("warning: ") for line in result.err.splitlines() if line.startswith("warning: ")]


@pytest.mark.parametrize(
    ("line", "same_as", "warning"),
    [
        ("status --state X", "status", "--state X has no effect on `reconcile status`"),
        ("--state X status --state Y", "status", "--state Y has no effect on `reconcile status`"),
        ("--ref main status --json", "status --json", "--ref main has no effect on `reconcile status`"),
        ("--host a worker list", "worker list", "--host a has no effect on `reconcile worker list`"),
        ("list --home=h", "list", "--home h has no effect on `reconcile list`"),
        ("--apply --exit-code", "--apply", "--exit-code has no effect with --apply"),
        ("--version --apply", "--version", "--apply has no effect with --version"),
        ("--json status --format prometheus", "status --json", "--format prometheus has no effect with --json"),
        ("check --format markdown --json", "check --json", "--format markdown has no effect with --json"),
        (
            "audit desired-state --format sarif --json",
            "audit desired-state --format sarif",
            "--json has no effect on the report with --format sarif",
        ),
        (
            "status --format prometheus --exit-code",
            "status --format prometheus",
            "--exit-code has no effect with --format prometheus",
        ),
        ("refresh --confirm --dry-run", "refresh --dry-run", "--confirm has no effect with --dry-run"),
        ("vet --name alpha --all", "vet --name alpha", "--all has no effect with --name"),
        (
            "worker prompt w --task t --once --max-turns 5",
            "worker prompt w --task t --once",
            "--max-turns 5 has no effect with --once",
        ),
        ("--host a --host=b", "--host b", "--host was given more than once; using b"),
        ("--home a status --home b", "status --home b", "--home was given more than once; using b"),
        ("--home a worker --home b list", "worker list --home b", "--home was given more than once; using b"),
        ("gc --plan --keep 1 --keep 2", "gc --plan --keep 2", "--keep was given more than once; using 2"),
        (
            "schedule --kind cron --every 5m --interval 1h",
            "schedule --kind cron --every 1h",
            "--every was given more than once; using 1h",
        ),
    ],
)
def test_the_run_goes_on_as_without_the_option(world, line, same_as, warning):
    world.local("alpha")
    world.apply()
    result, plain = cli(*line.split(), code=None), cli(*same_as.split(), code=None)
    assert (warnings(result), warnings(plain)) == ([warning], [])
    assert (result.code, result.out) == (plain.code, plain.out)


def test_init_prefers_its_argument(world):
    assert warnings(cli("init", "here", "--state", "there")) == ["--state there has no effect with the directory here"]
    assert (world.root / "here").exists()
    assert not (world.root / "there").exists()


def test_uninstalling_uses_no_interval(world, monkeypatch):
    write_files(world.root / "bin", {"crontab*": "#!/bin/sh\n"})
    monkeypatch.setenv("PATH", str(world.root / "bin"))
    result = cli("schedule", "--kind", "cron", "--uninstall", "--every", "1h")
    assert warnings(result) == ["--every 1h has no effect with --uninstall"]


@pytest.mark.parametrize(
    "line",
    [
        "status",
        "--home a status --home a",
        "--json status --json --format json",
        "--adopt a --adopt b",
        "--state desired-state sbom",
        "--plan --exit-code",
    ],
)
def test_no_warning_when_nothing_is_lost(world, monkeypatch, line):
    world.local("alpha")
    monkeypatch.setenv("RECONCILE_STATE", str(world.state))
    assert warnings(cli(*line.split(), code=None)) == []


def test_a_value_stays_text_on_one_line(world):
    result = cli("status", "--state", "\x1b[2J\n[bold]\u202e")
    assert result.err == "warning: --state '\\x1b[2J\\n[bold]\\u202e' has no effect on `reconcile status`\n"


def test_credentials_in_a_url_are_masked(world):
    result = cli("status", "--state", "https://user:secret@git.example/state")
    assert warnings(result) == ["--state https://***@git.example/state has no effect on `reconcile status`"]
