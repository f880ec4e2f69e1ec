"""The reports of a fleet in the middle of a rollout."""

import hashlib
import random
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.timing import git
from reconciler.fleet.places import FILE, NAMESPACE
from reconciler.fleet.record import encode_report
from reconciler.fleet.reporter import report_key
from reconciler.fleet.view import HostReport, ReportedResource

DECLARED = 95
OWN = 5  # unmanaged, and on no other host
VERSIONS = 3
REVOKED = "skill-07"


def reports(hosts: int) -> Iterator[tuple[str, bytes]]:
    chance, now = random.Random(0), time.time()
    declared = [[_declared(number, version) for version in range(VERSIONS)] for number in range(DECLARED)]
    for number in range(hosts):
        name = f"host-{number:05}"
        resources = [chance.choice(versions) for versions in declared] + [_own(name, each) for each in range(OWN)]
        report = HostReport(
            host=name,
            home="/home/agent/.hermes",
            instance=_hash(name)[:12],
            sent_at=now - chance.expovariate(1 / 3600),
            state="benchmark",
            revision=_hash(chance.randrange(VERSIONS))[:40],
            last_attempt=now,
            resources=tuple(resources),
        )
        yield report_key(report.host, report.instance), encode_report(report)


def fill_folder(folder: Path, hosts: int) -> Path:
    folder.mkdir()
    for key, content in reports(hosts):
        (folder / f"{key}.json").write_bytes(content)
    return folder


def fill_repository(folder: Path, hosts: int) -> Path:
    """Packed, as a server's housekeeping leaves it."""
    git(folder.parent, "init", "--quiet", "--bare", folder)
    git(folder, "config", "uploadpack.allowFilter", "true")
    git(folder, "config", "http.receivepack", "true")
    with subprocess.Popen(["git", "-C", folder, "fast-import", "--quiet"], stdin=subprocess.PIPE) as importer:
        for key, content in reports(hosts):
            commit = f"commit {NAMESPACE}{key}\ncommitter Host <host@example.com> {int(time.time())} +0000\ndata 0\n"
            importer.stdin.write(f"{commit}M 100644 inline {FILE}\ndata {len(content)}\n".encode() + content)
    assert importer.returncode == 0
    git(folder, "pack-refs", "--all")
    return folder


def _declared(number: int, version: int) -> ReportedResource:
    content = _hash((number, version))
    return ReportedResource(
        "hermes", "skill", f"skill-{number:02}", True, "reconciler", f"1.{version}", content[:40], f"sha256:{content}"
    )._replace(verdict="PASS")


def _own(host: str, number: int) -> ReportedResource:
    name = f"notes-{number}-of-{host}"
    return ReportedResource("hermes", "skill", name, False, "agent", digest=f"sha256:{_hash(name)}", verdict="PASS")


def _hash(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
