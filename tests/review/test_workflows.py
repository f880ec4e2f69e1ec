"""The workflows pass their checkers, and their scripts run against a repository that stands for GitHub's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.prerequisites import program
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, git, write_files

PROJECT = Path(__file__).parents[2]
GH = '#!/bin/sh\necho "$*" >> "$RUNNER_TEMP/gh.log"\n[ "$2" != list ] || echo 0\n'
ASK_FOR_CREDENTIALS = "#!/bin/sh\necho url=https://git.example/r | git credential fill\n"


@pytest.mark.parametrize("options", [None, (), ("--install-from", "https://git.example/r@v1")])
def test_actionlint_and_zizmor_find_nothing(world, options):
    if options is not None:
        git(world.root, "init")
        cli("init", *options)
    for command in (
        [program("actionlint"), "-shellcheck", program("shellcheck")],
        [program("zizmor"), "--offline", "--strict-collection", "--persona=pedantic", ".github"],
    ):
        done = subprocess.run(command, cwd=PROJECT if options is None else ".", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


class Runner:
    """Runs a step's script, with the checker already installed and a `gh` that records its calls."""

    def __init__(self, world, commit):
        self.temp, self.workspace = world.root / "temp", world.root / "workspace"
        self.workspace.mkdir()
        checker = f'#!/bin/sh\nexec "{sys.executable}" -I -m reconciler "$@"\n'
        write_files(self.temp, {"reconciler/bin/reconcile*": checker, "bin/gh*": GH, "output": ""})
        self.environment = os.environ | {
            "PATH": f"{self.temp}/bin:{os.environ['PATH']}",
            "RUNNER_TEMP": str(self.temp),
            "GITHUB_SERVER_URL": f"file://{world.root.parent}",
            "GITHUB_REPOSITORY": world.root.name,
            "GITHUB_SHA": git(world.root, "rev-parse", commit),
            "GITHUB_REF_NAME": "main",
            "GITHUB_OUTPUT": f"{self.temp}/output",
            "GITHUB_STEP_SUMMARY": f"{self.temp}/summary",
            "RECONCILE_STATE": "desired-state",
        }

    def run(self, step, code=0, folder=None, **variables):
        command, environment = ["bash", "-ec", step["run"]], self.environment | variables
        done = subprocess.run(command, cwd=folder or self.workspace, env=environment, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def read(self, name):
        return (self.temp / name).read_text()


def steps_of(root, workflow):
    (job,) = yaml.safe_load((root / ".github/workflows" / workflow).read_text())["jobs"].values()
    return job["steps"]


@pytest.fixture
def held(pr, world):
    cli("init")
    pr.merge()
    pr.upstream.publish("deploy", WARN_TEXT)
    cli("update", code=1)
    pr.commit()
    return Runner(world, "change")


def test_the_scaffolded_check(held, world):
    install, fetch, check = steps_of(world.root, "reconcile-check.yml")
    assert "Set the repository variable RECONCILER_URL" in held.run(install, code=1, RECONCILER_URL="")
    held.run(fetch)
    assert "::error file=desired-state/reconcile.lock" in held.run(check, code=1)
    assert "reconcile approve deploy --reason" in held.read("summary")


def test_this_repositorys_use_of_the_action(held, world):
    fetch, use = steps_of(PROJECT, "desired-state.yml")
    held.run(fetch)
    assert git(held.workspace, "rev-parse", "HEAD") == git(world.root, "rev-parse", "main")
    _, check = yaml.safe_load((PROJECT / use["uses"] / "action.yml").read_text())["runs"]["steps"]
    log = held.run(check, code=1, folder=held.temp / "submitted", BASE=use["with"]["base"])
    assert "::error file=desired-state/reconcile.lock" in log


def test_the_weekly_update_proposes_what_is_held_and_names_what_was_refused(pr, world):
    pr.upstream.publish("turned")
    cli("add", "trusted/turned")
    cli("init")
    pr.merge()
    pr.upstream.publish("deploy", WARN_TEXT)
    pr.upstream.publish("turned", FAIL_TEXT)
    runner = Runner(world, "main")
    _, fetch, update, propose = steps_of(world.root, "reconcile-update.yml")
    runner.run(fetch)
    runner.run(update)
    assert runner.read("output") == "checked=failure\n"
    runner.run(propose, CHECKED="failure")
    branch = git(world.root, "branch", "--list", "reconcile/update-*")
    assert git(world.root, "diff", "--name-only", "main", branch) == "desired-state/reconcile.lock"
    assert "context=reconcile-check -f state=failure" in runner.read("gh.log")
    assert f"pr create --base main --head {branch}" in runner.read("gh.log")
    assert "reconcile approve deploy" in runner.read("body.md")
    assert "x turned" in runner.read("body.md")


def test_a_merge_queue_is_compared_with_its_own_base(held, pr, world):
    for _ in range(2):
        pr.commit()
    _, fetch, check = steps_of(world.root, "reconcile-check.yml")
    queue = {"GITHUB_SHA": git(world.root, "rev-parse", "change"), "QUEUE_BASE": git(world.root, "rev-parse", "main")}
    held.run(fetch, **queue)
    assert "~ deploy  updated" in held.run(check, code=1, **queue)


def test_a_private_copy_is_installed_with_the_token(held, world):
    write_files(held.temp, {"bin/python3*": "#!/bin/sh\n", "reconciler/bin/pip*": ASK_FOR_CREDENTIALS})
    install = steps_of(world.root, "reconcile-check.yml")[0]
    url = "https://git.example/r"
    assert "password=a $b'c\n" in held.run(install, RECONCILER_URL=url, RECONCILER_TOKEN="a $b'c")
    assert "set the secret RECONCILER_TOKEN" in held.run(install, code=1, RECONCILER_URL=url, GIT_TERMINAL_PROMPT="0")


def test_the_action_passes_over_an_old_python_and_fetches_a_missing_base(held, world):
    install, check = yaml.safe_load((PROJECT / ".github/actions/check/action.yml").read_text())["runs"]["steps"]
    write_files(held.temp, {"bin/python3*": "#!/bin/sh\nexit 1\n", "reconciler/bin/pip*": "#!/bin/sh\n"})
    cache = {"RUNNER_TOOL_CACHE": str(held.temp / "cache")}
    assert "needs Python 3.11 or later" in held.run(install, code=1, **cache)
    write_files(held.temp, {"cache/Python/3.12.1/x64/bin/python3*": '#!/bin/sh\necho "cached $*"\n'})
    assert "cached -I -m venv" in held.run(install, **cache)

    git(held.workspace, "clone", "--quiet", "--depth=2", "--branch=change", world.root.as_uri(), ".")
    assert "~ deploy  updated" in held.run(check, code=1, BASE="origin/main")


class GitLabRunner(Runner):
    """With a clone at the pipeline's commit, whose `origin` takes push options."""

    def __init__(self, world, commit):
        super().__init__(world, commit)
        self.jobs = yaml.safe_load((world.root / ".gitlab/reconcile.yml").read_text())
        git(world.root, "config", "receive.advertisePushOptions", "true")
        write_files(world.root, {".git/hooks/pre-receive*": "#!/bin/sh\nenv | grep GIT_PUSH_OPTION_[0-9] > options\n"})
        git(self.workspace, "clone", "--quiet", f"--branch={commit}", str(world.root), ".")
        self.environment |= {
            "HOME": str(self.temp),
            "CI_PROJECT_DIR": str(self.workspace),
            "CI_PROJECT_URL": f"{world.root}/",
            "CI_COMMIT_SHA": git(world.root, "rev-parse", commit),
            "CI_COMMIT_BRANCH": commit,
            "CI_SERVER_HOST": "git.example",
            "CI_SERVER_URL": "https://git.example",
            "TMPDIR": str(self.temp),
        }

    def job(self, name, code=0, part="script", **variables):
        return self.run({"run": "\n".join(self.jobs[name][part])}, code, **variables)


@pytest.mark.parametrize("options", [(), ("--install-from", "https://git.example/r@v1")])
def test_gitlabs_schema_and_shellcheck_find_nothing(world, options):
    cli("init", "--forge", "gitlab", *options)
    files = [".gitlab-ci.yml", ".gitlab/reconcile.yml"]
    jobs = yaml.safe_load(Path(files[1]).read_text()).values()
    scripts = [f"({script})" for job in jobs for part in ("before_script", "script") for script in job.get(part, ())]
    for command in (
        [program("check-jsonschema"), "--builtin-schema", "vendor.gitlab-ci", *files],
        [program("shellcheck"), "--shell=sh", "--exclude=SC2164", "-"],  # a runner stops at the first error
    ):
        done = subprocess.run(command, input="\n".join(scripts), capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_gitlab_installs_with_the_jobs_token_and_checks_a_merge_request(pr, world):
    cli("init", "--forge", "gitlab")
    pr.merge()
    pr.upstream.publish("deploy", WARN_TEXT)
    cli("update", code=1)
    pr.commit()
    runner = GitLabRunner(world, "change")
    write_files(runner.temp, {"bin/python3*": "#!/bin/sh\n", "reconciler/bin/pip*": ASK_FOR_CREDENTIALS})
    variables = {"RECONCILER_URL": "https://git.example/r", "CI_JOB_TOKEN": "of-the-job"}
    assert "password=of-the-job" in runner.job(".reconciler", part="before_script", **variables)
    runner.job("reconcile-check", code=1, CI_MERGE_REQUEST_DIFF_BASE_SHA=git(world.root, "rev-parse", "main"))
    assert "reconcile approve deploy --reason" in (runner.workspace / "reconcile-report.md").read_text()


def test_gitlab_proposes_an_update_once(pr, world):
    cli("init", "--forge", "gitlab")
    pr.merge()
    pr.upstream.publish("deploy", WARN_TEXT)
    runner = GitLabRunner(world, "main")
    runner.job("reconcile-update")
    branch = git(world.root, "branch", "--list", "reconcile/update-*")
    assert git(world.root, "diff", "--name-only", "main", branch) == "desired-state/reconcile.lock"
    assert "=merge_request.target=main\n" in (world.root / ".git/options").read_text()
    git(runner.workspace, "reset", "--quiet", "--hard", "origin/main")
    assert "already proposed" in runner.job("reconcile-update")
