"""The three tools, each set up to install every skill under `skills/` of one repository."""

import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import yaml

from benchmarks.speed.home import UNMANAGED_SKILLS
from benchmarks.speed.timing import Account, Sample, git

PROJECT = Path(__file__).resolve().parents[2]
URL = "https://skills.localhost/vendor/skills"
STATE_URL = "https://skills.localhost/team/state"


class Bench:
    def __init__(self, scratch: Path, repository: Path, home: Path) -> None:
        self.scratch, self.repository, self._home = scratch, repository, home
        self.state = scratch / "state"
        self.commit = git(repository, "rev-parse", "HEAD")
        self.skills = sorted(path.parent.relative_to(repository) for path in repository.glob("skills/**/SKILL.md"))
        self._git_config = scratch / "gitconfig"
        self._git_config.write_text(
            f'[url "{repository.as_uri()}"]\ninsteadOf = {URL}\ninsteadOf = {URL}.git\n'
            f'[url "{self.state.as_uri()}"]\ninsteadOf = {STATE_URL}\n'
        )

    def account(self, name: str, *, fresh: bool = False, variables: Mapping[str, str] | None = None) -> Account:
        """A new account has an empty cache and its own copy of the Hermes home."""
        directory = self.scratch / name
        if fresh:
            shutil.rmtree(directory, ignore_errors=True)
        if not directory.exists():
            shutil.copytree(self._home, directory / ".hermes")
        return Account(directory, self._git_config, variables or {})

    def installed(self, sample: Sample, account: Account) -> Sample:
        """A time counts only if every skill was installed, and the unmanaged ones are still there."""
        found = len(list(account.home.glob(".hermes/skills/**/SKILL.md")))
        expected = len(self.skills) + UNMANAGED_SKILLS
        if found != expected:
            sys.exit(f"{account.home} has {found} of {expected} skills")
        return sample


def peer(environment: Path, requirement: str, program: str) -> Path:
    """The program's path, in a virtual environment that is made on first use."""
    if not (environment / "bin" / program).exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([environment / "bin/pip", "install", "--quiet", "--compile", requirement], check=True)
    return environment / "bin" / program


def hermes_python(tools: Path) -> Path:
    return peer(tools / "hermes-0.19.0", "hermes-agent==0.19.0", "hermes").with_name("python")


class Ours:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._state = bench, bench.state
        program = Path(sys.executable).with_name("reconcile")
        self._command = (program, "--state", self._state)
        self._pulling_command = (program, "--state", STATE_URL, "--ref", "main")
        self._state.mkdir()
        tiers = {"trusted": {"sources": [URL], "approval": "auto", "sandbox": False}}
        (self._state / "indexes.yaml").write_text(
            yaml.safe_dump({"indexes": {"vendor": {"url": URL, "path": "skills"}}, "tiers": tiers})
        )
        (self._state / "skills.yaml").write_text("version: 1\nskills: {}\n")
        self._pin("add", "vendor/*")
        git(self._state, "init", "--quiet", "--initial-branch=main")
        git(self._state, "add", "--all")
        git(self._state, "commit", "--quiet", "--message", "Declare every skill")

    def cold(self) -> Sample:
        account = self._account("ours-cold", fresh=True)
        return self._bench.installed(account.run(*self._command, "--apply"), account)

    def second_home(self) -> Sample:
        """A new home, with the cache that `cold` left."""
        second = self._account("ours-second", fresh=True)
        sample = self._account("ours-cold").run(*self._command, "--apply", "--home", second.home / ".hermes")
        return self._bench.installed(sample, second)

    def converge(self) -> None:
        self._converge(self._account("ours-directory"), self._command)

    def converge_by_pulling(self) -> None:
        self._converge(self._account("ours-pull"), self._pulling_command)

    def converged(self) -> Sample:
        return self._account("ours-directory").run(*self._command, "--apply")

    def converged_with_pull(self) -> Sample:
        return self._account("ours-pull").run(*self._pulling_command, "--apply")

    def propose_change(self) -> None:
        """Upstream edits one skill, and a pull request updates it."""
        with open(self._bench.repository / self._bench.skills[0] / "SKILL.md", "a") as file:
            file.write("\nAsk before deleting anything.\n")
        git(self._bench.repository, "commit", "--quiet", "--all", "--message", "Add a caution")
        self._pin("update")
        git(self._state, "commit", "--quiet", "--all", "--message", "Update one skill")

    def check(self, *, fresh: bool) -> Sample:
        return self._account("ci", fresh=fresh).run(*self._command, "check", "--base", "HEAD~")

    def _account(self, name: str, *, fresh: bool = False) -> Account:
        # This checkout is what gets timed, even if the environment has another one installed.
        return self._bench.account(name, fresh=fresh, variables={"PYTHONPATH": str(PROJECT)})

    def _converge(self, account: Account, command: tuple[object, ...]) -> None:
        self._bench.installed(account.run(*command, "--apply"), account)
        account.run(*command, "--plan", "--exit-code")

    def _pin(self, *arguments: str) -> None:
        author, report = self._account("author"), self._bench.scratch / "report.json"
        author.run("sh", "-c", '"$@" --json > "$0"', report, *self._command, *arguments, codes=(0, 1))
        if held := [hold["name"] for hold in json.loads(report.read_text())["held"]]:
            author.run(*self._command, "approve", *held, "--reason", "benchmark")


class Pollen:
    def __init__(self, bench: Bench, tools: Path) -> None:
        self._bench, self._program = bench, peer(tools / "pollen-skills-0.6.0", "pollen-skills==0.6.0", "pollen")

    def cold(self) -> Sample:
        return self._install("pollen-cold")

    def converge(self) -> None:
        self._install("pollen")

    def converged(self, *options: str) -> Sample:
        return self._bench.account("pollen").run(self._program, "update", *options)

    def _install(self, name: str) -> Sample:
        account = self._bench.account(name, fresh=True)
        (account.home / "pollen.yaml").write_text(
            f'targets: ["~/.hermes/skills"]\nrepos:\n  - repo: {self._bench.repository.as_uri()}\n'
            f"    revision: {self._bench.commit}\n    paths:\n      - path: skills\n        recurse: true\n"
        )
        return self._bench.installed(account.run(self._program, "update"), account)


class Apm:
    def __init__(self, bench: Bench, tools: Path) -> None:
        self._bench, self._program = bench, peer(tools / "apm-cli-0.35.0", "apm-cli==0.35.0", "apm")

    def cold(self) -> Sample:
        account = self._bench.account("apm", fresh=True)
        needs = [{"git": URL, "path": str(directory), "ref": self._bench.commit} for directory in self._bench.skills]
        manifest = {"name": "bench", "version": "1.0.0", "targets": ["hermes"], "dependencies": {"apm": needs}}
        # A fresh last_version_check keeps it from looking for an update.
        for path, text in ((".apm/apm.yml", yaml.safe_dump(manifest)), (".cache/apm/last_version_check", "")):
            (account.home / path).parent.mkdir(parents=True)
            (account.home / path).write_text(text)
        return self._bench.installed(account.run(self._program, "install", "-g"), account)

    def audit(self) -> Sample:
        account = self._bench.account("apm")
        return account.run(self._program, "audit", "--ci", "--no-policy", cwd=account.home / ".apm")
