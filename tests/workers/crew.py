"""Workers in a test's home, run through the command line against a gateway."""

import contextlib
import json
import secrets
import subprocess
import sys

from reconciler.hermes.home import Home
from reconciler.hermes.workers import read_workers, write_workers
from reconciler.model.worker import Worker
from tests.support.gateway import DONE, eventually
from tests.support.world import cli, git, write_files


class Crew:
    def __init__(self, world, endpoint, model=None):
        self.world, self.endpoint, self.model = world, endpoint, model
        self.home, self.workspace = Home(world.home), (world.root / "work").resolve()
        self.workspace.mkdir(exist_ok=True)
        self.processes = []
        self._suffix = secrets.token_hex(4)  # the gateway remembers other tests' conversations

    def definition(self, name, **fields):
        usual = {"endpoint": self.endpoint, "workspace": str(self.workspace), "preset": "repo-edit"}
        merged = {**usual, "conversation": f"{name}-{self._suffix}:test", **fields}
        return {key: value for key, value in merged.items() if value is not None}

    def hire(self, name="ada", **fields):
        """Straight into the registry."""
        worker = Worker.from_data(name, self.definition(name, **fields))
        write_workers(self.home, {**read_workers(self.home), name: worker})
        return worker

    def declare(self, name="ada", **fields):
        """Through the desired state and an apply."""
        self.world.declare("workers", name, **self.definition(name, **fields))
        return self.world.apply()

    def repository(self, files):
        write_files(self.workspace, files)
        git(self.workspace, "init", "--quiet")
        git(self.workspace, "add", "--all")
        git(self.workspace, "commit", "--quiet", "--message", "Start")
        return git(self.workspace, "rev-parse", "HEAD")

    def doing(self, script, then=DONE):
        """A step that changes the workspace in the middle of a turn, sooner than Hermes's shell would."""

        def step(_messages):
            subprocess.run(["sh", "-ec", script], cwd=self.workspace, check=True)
            return then

        return step

    def command(self, *arguments, code=0):
        return cli("worker", *arguments, "--json", code=code).json

    def run(self, *arguments, name="ada", task="Write the report", code=0):
        return self.command("run", name, "--task", task, *arguments, code=code)

    def refusal(self, *arguments, code=2):
        return self.command(*arguments, code=code)["errors"][0]

    def status(self, name="ada"):
        return self.command("show", name)["status"]

    def await_run(self, name="ada"):
        """The model may be asked before the task has stored its run's id."""
        eventually(lambda: self.command("show", name)["current_task"]["turn_details"][-1]["run_id"])

    def spawn(self, *arguments):
        """`reconcile` as a process of its own."""
        command = [sys.executable, "-m", "reconciler", *arguments, "--json"]
        self.processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return self.processes[-1]

    def start(self, name="ada"):
        return self.spawn("worker", "run", name, "--task", f"The goal of {name}")

    def dismiss(self):
        for process in self.processes:
            with process, contextlib.suppress(ProcessLookupError):
                process.kill()


def result_of(process):
    return json.loads(process.communicate(timeout=120)[0])


def changes(entries):
    return {entry["path"]: entry["change"] for entry in entries}
