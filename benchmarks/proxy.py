"""python -m benchmarks.proxy

What the proxy adds to a call of a tool, and to a server's start. The server is the tests' own, which answers at
once. Direct and proxied calls take turns, so that both meet the same load.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.support.mcp_client import Client, text_of
from tests.support.mcp_probe import Probe

CALLS = 2000
STARTS = 7
TOOL = "add"


class Medians(NamedTuple):
    direct: float  # seconds
    proxied: float

    def __str__(self) -> str:
        direct, proxied = self.direct * 1000, self.proxied * 1000
        added = f"{proxied - direct:+.2f} ms, {proxied / direct:.1f} times as long"
        return f"{direct:.2f} ms direct, {proxied:.2f} ms through the proxy: {added}"


def call_times(
    direct: Sequence[str], proxy: Sequence[str], env: Mapping[str, str] | None = None, calls: int = CALLS
) -> Medians:
    """Both command lines must lead to a `Probe`, and the proxy must allow its tool `add`."""
    with Client(direct, env) as one, Client(proxy, env) as other:
        one.initialize()
        other.initialize()
        return _medians([(_call(one), _call(other)) for _ in range(calls)])


def start_times(
    direct: Sequence[str], proxy: Sequence[str], env: Mapping[str, str] | None = None, starts: int = STARTS
) -> Medians:
    """From starting the process to having its tools."""
    return _medians([(_start(direct, env), _start(proxy, env)) for _ in range(starts)])


def _call(client: Client) -> float:
    started = time.perf_counter()
    reply = client.call(TOOL)
    seconds = time.perf_counter() - started
    assert text_of(reply) == TOOL, reply
    return seconds


def _start(command: Sequence[str], env: Mapping[str, str] | None) -> float:
    started = time.perf_counter()
    with Client(command, env) as client:
        client.initialize()
        assert TOOL in client.tools()
        return time.perf_counter() - started


def _medians(pairs: list[tuple[float, float]]) -> Medians:
    return Medians(*map(statistics.median, zip(*pairs, strict=True)))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        probe, state, home = Probe(scratch, log=None), Path(scratch, "state"), Path(scratch, "home")
        entry, env = probe.command() | {"tools": [TOOL]}, {**os.environ, "XDG_CACHE_HOME": f"{scratch}/cache"}
        state.mkdir()
        (state / "skills.yaml").write_text(
            yaml.safe_dump({"version": 1, "skills": {}, "mcp_servers": {"probe": entry}})
        )
        for words in (
            ["lock", "--run-servers"],
            ["approve", "mcp_server/probe", "--reason", "ours"],
            ["apply", "--home", home],
        ):
            subprocess.run([sys.executable, "-m", "reconciler", *words, "--state", state], env=env, capture_output=True)
        written = yaml.safe_load((home / "config.yaml").read_text())["mcp_servers"]["probe"]
        direct, proxy = ([each["command"], *each["args"]] for each in (entry, written))
        print(f"a call, median of {CALLS:,}: {call_times(direct, proxy, env)}")
        print(f"a start, median of {STARTS}: {start_times(direct, proxy, env)}")


if __name__ == "__main__":
    main()
