"""Reports as hosts would have sent them."""

import time

from reconciler.fleet.places import open_place
from reconciler.fleet.record import encode_report
from reconciler.fleet.view import HostReport, ReportedResource
from tests.support.world import cli


def resource(name, kind="skill", managed=True, **fields):
    return ReportedResource("hermes", kind, name, managed, "reconciler" if managed else "person", **fields)


def put(reports, host, key=None, age=0, home="/home/agent/.hermes", **fields):
    report = HostReport(host, home, instance="0" * 12, sent_at=time.time() - age, **fields)
    open_place(reports.place).write(key or host, encode_report(report))


def hosts_in(reports, *arguments, code=0):
    return {host["label"]: host for host in cli("fleet", reports.place, "--json", *arguments, code=code).json["hosts"]}
