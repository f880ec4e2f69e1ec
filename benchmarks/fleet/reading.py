"""The time and the memory of `fleet`, for 1,000 and for 10,000 hosts."""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.fleet.generated import DECLARED, OWN, REVOKED, fill_folder, fill_repository
from benchmarks.speed.timing import Account, race

SIZES = (1_000, 10_000)
FORMATS = ("text", "json", "html")


def measure(scratch: Path, program: Path, rounds: int) -> None:
    account, state = Account(scratch / "operator", scratch / "gitconfig", {}), scratch / "revoking"
    state.mkdir()
    (state / "skills.yaml").write_text(f"version: 1\nname: benchmark\nskills: {{}}\npolicy: {{revoked: [{REVOKED}]}}\n")
    places = {("folder", size): fill_folder(scratch / f"folder-{size}", size) for size in SIZES}
    places |= {("Git", size): fill_repository(scratch / f"read-{size}.git", size).as_uri() for size in SIZES}
    for kind in ("folder", "Git"):
        _check_answer(program, places[kind, SIZES[0]], state)
    entrants = {
        (kind, output, size): partial(account.run, program, "fleet", place, "--state", state, "--format", output)
        for (kind, size), place in places.items()
        for output in FORMATS
    }
    samples = race(entrants, rounds)
    print("\n| Place | Format | 1,000 reports | 10,000 reports | Ratio | Peak memory |\n|---|---|---|---|---|---|")
    for kind, output in dict.fromkeys(key[:2] for key in entrants):
        small, large = (samples[kind, output, size] for size in SIZES)
        times = f"{small.seconds:.2f} s | {large.seconds:.2f} s | {large.seconds / small.seconds:.1f}"
        print(f"| {kind} | {output} | {times} | {large.megabytes:.0f} MB |")


def _check_answer(program: Path, place: Path | str, state: Path) -> None:
    """A line at a time: a child's peak memory starts from this process's own."""
    command = [program, "fleet", place, "--state", state, "--json"]
    environment = {**os.environ, "XDG_CACHE_HOME": str(state.parent / "cache")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        hosts = (json.loads(line.rstrip(",\n")) for line in process.stdout if line.startswith('    {"host"'))
        whole = sum(len(host["resources"]) == DECLARED + OWN and "revoked" in host["flags"] for host in hosts)
    assert whole == SIZES[0], whole
