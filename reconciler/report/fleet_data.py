"""A fleet as JSON. It comes in pieces, a host to a line, since the whole may be hundreds of megabytes."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from reconciler.fleet.view import FLAGS, Fleet, FleetHost, ReportedResource
from reconciler.report.answers import utc_time
from reconciler.report.errors import fault_data

_REMEMBERED_RESOURCES = 20_000


def fleet_json(fleet: Fleet) -> Iterator[str]:
    @lru_cache(maxsize=_REMEMBERED_RESOURCES)
    def resource_json(resource: ReportedResource) -> str:
        return json.dumps(resource._asdict())

    yield json.dumps(_fleet_data(fleet), indent=2).removesuffix("\n}") + ',\n  "hosts": ['
    for number, host in enumerate(fleet.hosts):
        fields = json.dumps(_host_data(host)).removesuffix("}")
        resources = ", ".join(map(resource_json, host.report.resources))
        yield f'{"," if number else ""}\n    {fields}, "resources": [{resources}]}}'
    yield "\n  ]\n}\n"


def _fleet_data(fleet: Fleet) -> dict[str, Any]:
    return {
        "place": fleet.place,
        "read_at": utc_time(fleet.read_at),
        "head": fleet.head and fleet.head._asdict(),
        "counts": {"hosts": len(fleet.hosts), **{flag: len(fleet.flagged(flag)) for flag in FLAGS}},
        "of_other_states": fleet.of_other_states,
        "unselected": fleet.unselected,
        "bad_reports": [bad._asdict() for bad in fleet.bad_reports],
        "errors": [fault_data(fault) for fault in fleet.errors],
    }


def _host_data(host: FleetHost) -> dict[str, Any]:
    report = host.report
    return {
        "host": report.host,
        "label": host.label,
        "key": host.key,
        "home": report.home,
        "release": report.release,
        "state": report.state,
        "source": report.source,
        "ref": report.ref,
        "path": report.path,
        "checks_signatures": report.checks_signatures,
        "groups": report.groups,
        "revision": report.revision,
        "attempted_revision": report.attempted_revision,
        "digest": report.digest,
        "behind": host.behind,
        "silent": host.silent,
        "paused": report.paused,
        "flags": host.flags,
        "sent_at": utc_time(report.sent_at),
        "last_attempt": None if report.last_attempt is None else utc_time(report.last_attempt),
        "errors": report.errors,
        "held": [hold._asdict() for hold in report.held],
        "drift": [address._asdict() for address in report.drift],
        "revoked": [address._asdict() for address in report.revoked],
    }
