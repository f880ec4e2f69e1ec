"""A report is untrusted: a bad one is named, and spoils no other."""

import json
import os

from hypothesis import given, settings, strategies as st

from reconciler.fleet.places import open_place
from reconciler.fleet.record import BadReportError, ReportDecoder, encode_report
from reconciler.fleet.view import HostReport, ReportedHold, ReportedResource
from reconciler.model import limits
from reconciler.model.address import Address
from tests.reports.sample import put, resource
from tests.support.world import Upstream, cli, git

LEAST = {"version": 1, "host": "web", "home": "/h", "instance": "i", "sent_at": 1}
RESOURCE = {"target": "hermes", "kind": "skill", "name": "alpha", "managed": True, "owner": "reconciler"}
REASONS = {
    "it is not JSON": b'{"version": 1, "ho',
    "it is not JSON ": b"[" * 100_000,
    "it has no format version": b"[]",
    "its format is newer than version 1; upgrade hermes-reconciler": LEAST | {"version": 2},
    "host: it is missing": {"version": 1},
    "host: it is empty": LEAST | {"host": ""},
    "host: it is longer than 1,000 characters": LEAST | {"host": "x" * 1001},
    "sent_at: it is not a time": LEAST | {"sent_at": float("nan")},
    "last_attempt: it is not a time": LEAST | {"last_attempt": 10**400},
    "groups: it is not a list": LEAST | {"groups": "all"},
    "errors: it has more than 10,000 entries": LEAST | {"errors": [""] * 10_001},
    "resources: it is not an object": LEAST | {"resources": [None]},
    "resources: name: it is not text": LEAST | {"resources": [RESOURCE | {"name": ["x"]}]},
    "resources: verdict: it is not one of PASS, WARN, FAIL": LEAST | {"resources": [RESOURCE | {"verdict": "<b>"}]},
}
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(ReportedResource._fields), inner),
    max_leaves=5,
)


def bad_reports(reports):
    found = cli("fleet", reports.place, "--json", code=3).json
    assert [host["host"] for host in found["hosts"]] == ["good"]
    return {bad["key"]: bad["reason"] for bad in found["bad_reports"]}


def test_each_fault_of_content_is_named(folder):
    put(folder, "good", resources=(resource("alpha"),))
    for number, content in enumerate(REASONS.values()):
        open_place(folder.place).write(
            f"z{number}", json.dumps(content).encode() if isinstance(content, dict) else content
        )
    assert bad_reports(folder) == {f"z{number}": reason.strip() for number, reason in enumerate(REASONS)}
    assert "Left out: 14 bad reports." in cli("fleet", folder.place, code=3).out


def test_a_large_one_is_not_read_and_can_be_forgotten(reports):
    put(reports, "good")
    open_place(reports.place).write("large", json.dumps(LEAST).encode() + b" " * limits.REPORT_BYTES)
    assert "larger than 4 MiB" in bad_reports(reports)["large"]
    cli("fleet", reports.place, "--forget", "large")
    assert list(reports.contents()) == ["good"]


def test_a_server_that_cannot_filter_is_read_too(repository):
    git(repository.folder, "config", "uploadpack.allowFilter", "false")
    assert repository.contents() == {}
    put(repository, "good")
    open_place(repository.place).write("large", b" " * (limits.REPORT_BYTES + 1))
    assert list(bad_reports(repository)) == ["large"]


def test_only_plain_files_are_opened(folder):
    put(folder, "good")
    os.mkfifo(folder.folder / "pipe.json")
    (folder.folder / "folder.json").mkdir()
    (folder.folder / "link.json").symlink_to("good.json")
    (folder.folder / "README.md").write_text("Not a report.")
    assert bad_reports(folder) == dict.fromkeys(("folder", "link", "pipe"), "it is not a plain file")


def test_refs_that_hold_something_else(world, repository):
    put(repository, "good")
    other = Upstream(world.root / "other", "https://git.example/other")
    other.commit({"README.md": "Hello."})
    other.commit({"report.json/inner": "{}"})
    pushed = {"HEAD~": "no-file", "HEAD": "a/tree", "HEAD:README.md": "blob"}
    git(
        other.folder, "push", "--quiet", repository.place, "main", *(f"{a}:refs/reports/{b}" for a, b in pushed.items())
    )
    assert sorted(bad_reports(repository)) == sorted(pushed.values())


def test_text_stays_text(folder):
    text = "::error \x1b[2J\n##[group]\u202e\ud800<script>alert(1)</script>"
    address = Address(text, text, text)
    fields = dict.fromkeys(("ref", "revision", "state", "source", "home"), text)
    held, has = (ReportedHold(*address, text, text),), (resource(text, version=text),)
    put(
        folder,
        text,
        key="odd",
        errors=(text,),
        held=held,
        drift=(address,),
        revoked=(address,),
        resources=has,
        **fields,
    )
    for arguments in ((), ("--color", "never", "--name", text), ("--json",)):
        out = cli("fleet", folder.place, *arguments).out
        assert all(line.isprintable() and not line.lstrip().startswith("::") for line in out.split("\n"))
        assert "##[" not in out
    assert json.loads(out)["hosts"][0]["host"] == text
    page = cli("fleet", folder.place, "--format", "html").out
    assert page.lower().startswith("<!doctype html>")
    assert b"<script>alert" not in page.encode()


@settings(max_examples=60, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(HostReport._fields), VALUES, max_size=2))
def test_any_value_is_refused_or_read_as_its_field(fields):
    decoder = ReportDecoder()
    try:
        report = decoder.decode(json.dumps(LEAST | fields).encode())
    except BadReportError as error:
        refused = str(error).partition(":")[0]
    else:
        refused = None
        assert decoder.decode(encode_report(report)) == report
    assert refused is None or refused in fields
