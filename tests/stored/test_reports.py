"""A report that a host of an earlier release sent is read whole, and that host keeps its key."""

import shutil
from pathlib import Path

from reconciler.app.fleet import read_fleet
from reconciler.fleet.reporter import instance_of, report_key, reporter_of
from reconciler.fleet.view import HostReport
from reconciler.storage.store import Store

STORED = Path(__file__).with_name("reports-1")


def test_every_field_of_format_1_is_read(world):
    (host,) = read_fleet(STORED / "place").hosts
    report = host.report
    stored_fields = HostReport._fields[: HostReport._fields.index("resources") + 1]
    assert [name for name in stored_fields if not getattr(report, name)] == []
    assert host.key == report_key(report.host, report.instance)
    assert host.flags[:2] == ("revoked", "failing")
    alpha, tracker = report.resources
    assert (alpha.version, alpha.short_version, alpha.verdict, alpha.drift) == ("1.2", "1.2", "PASS", "edited")
    assert (tracker.address, tracker.managed, tracker.revoked) == (report.revoked[0], False, True)


def test_a_home_keeps_its_seed_and_its_instance(world, monkeypatch):
    shutil.copytree(STORED / "hermes", world.home)
    reporter = reporter_of(Store(world.home), "renamed")
    assert reporter.host == "web-1"
    monkeypatch.setattr("reconciler.fleet.reporter._MACHINE_ID", world.root / "absent")
    assert instance_of(Store(Path("/no/such/home")), reporter) == "b0d07a565346"
