"""What each kind of run asks of a Git server, and whether hosts that push at once all arrive."""

import json
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from benchmarks.fleet.generated import fill_repository
from benchmarks.fleet.server import Cost, GitServer
from benchmarks.speed.timing import Sample, git, race
from benchmarks.year.scratch import account, skill_text

SKILLS = 100
PUSHERS = 50
TIMED_APPLIES = 11
REPORTS = (0, 1_000, 10_000)


class Host:
    def __init__(self, scratch: Path, name: str, program: Path) -> None:
        self._name, self._program = name, program
        self._environment = account(scratch / name, scratch) | {"GIT_ALLOW_PROTOCOL": "http"}
        self._cache = scratch / name / ".cache/hermes-reconciler"

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        command = [self._program, *arguments]
        return subprocess.Popen(command, env=self._environment, cwd=self._environment["HOME"], stdout=subprocess.PIPE)

    def start_apply(self, state: str, place: str) -> "subprocess.Popen[bytes]":
        return self.start("--apply", "--host", self._name, "--state", state, "--ref", "main", "--report", place)

    def make_report_due(self) -> None:
        shutil.rmtree(self._cache / "attempts")


def measure(scratch: Path, program: Path, rounds: int) -> None:
    root = scratch / "served"
    root.mkdir()
    _start_state(root / "state")
    with GitServer(root) as server:
        _print_costs(_costs(server, Host(scratch, "web-00001", program), rounds))
        _print_times(server, Host(scratch, "reporting", program), Host(scratch, "not-reporting", program))
        _push_at_once(server, [Host(scratch, f"pusher-{number:02}", program) for number in range(PUSHERS)])


def _start_state(folder: Path) -> None:
    git(folder.parent, "init", "--quiet", "--initial-branch=main", folder)
    git(folder, "config", "uploadpack.allowFilter", "true")
    names = [f"skill-{number:02}" for number in range(SKILLS)]
    for name in names:
        (folder / name).mkdir()
        (folder / name / "SKILL.md").write_text(skill_text(name, 0))
    (folder / "skills.yaml").write_text(json.dumps({"version": 1, "skills": {name: {"local": name} for name in names}}))
    _change_one_skill(folder)


def _change_one_skill(folder: Path) -> None:
    (folder / "skill-00/SKILL.md").write_text(skill_text("skill-00", time.time_ns()))
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Change a skill")


def _costs(server: GitServer, host: Host, rounds: int) -> dict[str, Cost]:
    def run(place: str, counted: str, before: Callable[[], None] = lambda: None, times: int = rounds) -> Cost:
        costs = []
        for _ in range(times):
            before()
            server.log.clear()
            _output_of(host.start_apply(f"{server.url}/state", f"{server.url}/{place}"))
            costs.append(server.cost_of(counted))
        return Cost(*map(statistics.median_low, zip(*costs, strict=True)))

    places = {others: fill_repository(server.root / f"{others}.git", others).name for others in REPORTS}
    costs = {"The first pull": run(places[0], "state", times=1)}
    costs["A pull with no new commit"] = run(places[0], "state")
    costs["A report that is not due"] = run(places[0], places[0])
    costs["A pull of a commit that changes one skill"] = run(
        places[0], "state", lambda: _change_one_skill(server.root / "state")
    )
    for others, place in places.items():
        costs[f"A report, beside {others:,} others"] = run(place, place, host.make_report_due)
    server.log.clear()
    _output_of(host.start("fleet", f"{server.url}/{places[REPORTS[-1]]}"))
    return costs | {f"`fleet`, of {REPORTS[-1]:,} reports": server.cost_of(places[REPORTS[-1]])}


def _print_costs(costs: Mapping[str, Cost]) -> None:
    print("\n| Work | Requests | To the server | From it | Its CPU |\n|---|---|---|---|---|")
    for work, cost in costs.items():
        sizes = f"{cost.bytes_in / 1000:,.1f} KB | {cost.bytes_out / 1000:,.1f} KB"
        print(f"| {work} | {cost.requests} | {sizes} | {cost.cpu_seconds * 1000:,.0f} ms |")


def _print_times(server: GitServer, reporting: Host, other: Host) -> None:
    def apply(host: Host, place: str) -> Sample:
        started = time.perf_counter()
        _output_of(host.start_apply(f"{server.url}/state", place))
        return Sample(seconds=time.perf_counter() - started, megabytes=0)

    entrants = {"with": partial(apply, reporting, f"{server.url}/0.git"), "without": partial(apply, other, "")}
    race(entrants, rounds=1)  # these install the skills
    times = " and ".join(f"{sample.seconds:.2f} s {name}" for name, sample in race(entrants, TIMED_APPLIES).items())
    print(f"\nA converged apply, when no report is due, takes {times} --report.")


def _push_at_once(server: GitServer, hosts: list[Host]) -> None:
    """Whole applies reach their pushes at different times, so the server holds each push until all have come."""
    repository = fill_repository(server.root / "together.git", 0)
    place = f"{server.url}/{repository.name}"
    server.gather_pushes(len(hosts))
    for process in [host.start_apply(f"{server.url}/state", place) for host in hosts]:
        _output_of(process)
    found = json.loads(_output_of(hosts[0].start("fleet", place, "--json")))["hosts"]
    whole = sum(len(host["resources"]) == SKILLS for host in found)
    print(f"\nOf {len(hosts)} hosts that pushed at once, `fleet` has the whole report of {whole}.")


def _output_of(process: "subprocess.Popen[bytes]") -> bytes:
    output, _ = process.communicate()
    assert process.returncode == 0, output.decode()
    return output
