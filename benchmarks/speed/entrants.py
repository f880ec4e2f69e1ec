"""The three tools, each set up to install every skill under `skills/` of one repository."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from benchmarks.speed.timing import Account, Sample, git

URL = "https://skills.localhost/vendor/skills"


class Bench:
    def __init__(self, scratch: Path, repository: Path) -> None:
        self.scratch, self.repository = scratch, repository
        self.commit = git(repository, "rev-parse", "HEAD")
        self.folders = sorted(path.parent.relative_to(repository) for path in repository.glob("skills/**/SKILL.md"))
        self._git_config = scratch / "gitconfig"
        self._git_config.write_text(f'[url "{repository.as_uri()}"]\ninsteadOf = {URL}\ninsteadOf = {URL}.git\n')

    def account(self, name: str, *, fresh: bool = False) -> Account:
        if fresh:
            shutil.rmtree(self.scratch / name, ignore_errors=True)
        (self.scratch / name).mkdir(exist_ok=True)
        return Account(self.scratch / name, self._git_config)

    def installed(self, sample: Sample, home: Path) -> Sample:
        """A time counts only if the work was done."""
        found = len(list(home.glob("skills/*/SKILL.md")))
        if found != len(self.folders):
            sys.exit(f"{home} has {found} of {len(self.folders)} skills")
        return sample


def peer(tools: Path, requirement: str, program: str) -> Path:
    environment = tools / requirement.replace("==", "-")
    if not (environment / "bin" / program).exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([environment / "bin/pip", "install", "--quiet", requirement], check=True)
    return environment / "bin" / program


class Ours:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._state = bench, bench.scratch / "state"
        self._command = (Path(sys.executable).with_name("reconcile"), "--state", self._state)
        self._state.mkdir()
        tiers = {"trusted": {"sources": [URL], "approval": "auto", "sandbox": False}}
        (self._state / "indexes.yaml").write_text(
            yaml.safe_dump({"indexes": {"vendor": {"url": URL, "path": "skills"}}, "tiers": tiers})
        )
        (self._state / "skills.yaml").write_text("version: 1\nskills: {}\n")
        self._pin("add", "vendor/*")
        git(self._state, "init", "--quiet")
        git(self._state, "add", "--all")
        git(self._state, "commit", "--quiet", "--message", "Declare every skill")

    def cold(self) -> Sample:
        account = self._bench.account("ours", fresh=True)
        return self._bench.installed(account.run(*self._command, "--apply"), account.home / ".hermes")

    def second_home(self) -> Sample:
        home = self._bench.account("second", fresh=True).home
        return self._bench.installed(self._bench.account("ours").run(*self._command, "--apply", "--home", home), home)

    def converged(self, flag: str) -> Sample:
        return self._bench.account("ours").run(*self._command, flag, "--exit-code")

    def propose_change(self) -> None:
        """Upstream edits one skill, and a pull request updates it."""
        with open(self._bench.repository / self._bench.folders[0] / "SKILL.md", "a") as file:
            file.write("\nAsk before deleting anything.\n")
        git(self._bench.repository, "commit", "--quiet", "--all", "--message", "Add a caution")
        self._pin("update")
        git(self._state, "commit", "--quiet", "--all", "--message", "Update one skill")

    def check(self, *, fresh: bool) -> Sample:
        return self._bench.account("ci", fresh=fresh).run(*self._command, "check", "--base", "HEAD~")

    def _pin(self, *arguments: str) -> None:
        author, report = self._bench.account("author"), self._bench.scratch / "report.json"
        author.run("sh", "-c", '"$@" --json > "$0"', report, *self._command, *arguments, codes=(0, 1))
        if held := [hold["name"] for hold in json.loads(report.read_text())["held"]]:
            author.run(*self._command, "approve", *held, "--reason", "benchmark")


class Pollen:
    def __init__(self, bench: Bench, tools: Path) -> None:
        self._bench, self._program = bench, peer(tools, "pollen-skills==0.6.0", "pollen")

    def cold(self) -> Sample:
        account = self._bench.account("pollen", fresh=True)
        (account.home / "pollen.yaml").write_text(
            f'targets: ["~/.hermes/skills"]\nrepos:\n  - repo: {self._bench.repository.as_uri()}\n'
            f"    revision: {self._bench.commit}\n    paths:\n      - path: skills\n        recurse: true\n"
        )
        return self._bench.installed(account.run(self._program, "update"), account.home / ".hermes")

    def converged(self) -> Sample:
        return self._bench.account("pollen").run(self._program, "update", "--offline")


class Apm:
    def __init__(self, bench: Bench, tools: Path) -> None:
        self._bench, self._program = bench, peer(tools, "apm-cli==0.35.0", "apm")

    def cold(self) -> Sample:
        account = self._bench.account("apm", fresh=True)
        needs = [{"git": URL, "path": str(folder), "ref": self._bench.commit} for folder in self._bench.folders]
        manifest = {"name": "bench", "version": "1.0.0", "targets": ["hermes"], "dependencies": {"apm": needs}}
        # A fresh last_version_check keeps it from looking for an update.
        for path, text in ((".apm/apm.yml", yaml.safe_dump(manifest)), (".cache/apm/last_version_check", "")):
            (account.home / path).parent.mkdir(parents=True)
            (account.home / path).write_text(text)
        return self._bench.installed(account.run(self._program, "install", "-g"), account.home / ".hermes")

    def audit(self) -> Sample:
        account = self._bench.account("apm")
        return account.run(self._program, "audit", "--ci", "--no-policy", cwd=account.home / ".apm")
