"""`fleet`: what the hosts' reports add up to, beside the head of their desired state."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.fleet_head import read_head
from reconciler.app.requests import Request
from reconciler.fleet.comparison import Comparison, HeadFacts
from reconciler.fleet.hosts import hosts_that_have, judged_hosts, labels_of
from reconciler.fleet.places import check_place, open_place
from reconciler.fleet.record import BadReportError, ReportDecoder
from reconciler.fleet.view import BadReport, Fleet, HostReport
from reconciler.model.errors import DegradedError, Fault, InputError, ReconcilerError, did_you_mean
from reconciler.model.text import some
from reconciler.model.urls import is_local

__all__ = ["forget_hosts", "read_fleet"]

SILENT_AFTER_SECONDS = 3 * 3600

Places = str | Path | Sequence[str | Path]


class _Reports(NamedTuple):
    good: dict[str, HostReport]  # by key
    bad: list[BadReport]
    keys: dict[str, list[str]]  # by place


def read_fleet(
    places: Places,
    request: Request | None = None,
    *,
    name: str | None = None,
    only_behind: bool = False,
    silent_after: float = SILENT_AFTER_SECONDS,
) -> Fleet:
    """`request` names the state. When its head cannot be had, the hosts are still listed, beside the `errors`."""
    request, checked = request or Request(), _checked(places)
    reports = _read(checked, offline=request.offline)
    now = time.time()
    # After the reports, so that none of them is of a later commit.
    facts, errors = _head(request, is_needed=only_behind)
    hosts = judged_hosts(reports.good, Comparison(facts) if facts else None, now, silent_after)
    selected = [host for host in hosts if host.behind or not only_behind]
    if name is not None:
        selected = hosts_that_have(name, selected)
    return Fleet(
        place=", ".join(checked),
        read_at=now,
        hosts=tuple(selected),
        bad_reports=tuple(reports.bad),
        head=facts.head if facts else None,
        of_other_states=len(reports.good) - len(hosts),
        unselected=len(hosts) - len(selected),
        name=name,
        only_behind=only_behind,
        errors=errors,
    )


def forget_hosts(places: Places, hosts: Sequence[str], *, offline: bool = False) -> list[str]:
    """Delete the reports of hosts, each given by its name or by its report's key. Returns the keys."""
    reports = _read(_checked(places), offline=offline)
    labels = labels_of(reports.good) | {bad.key: bad.key for bad in reports.bad}
    keys = dict.fromkeys(_key_of(host, labels, reports) for host in hosts)
    for place, its_keys in reports.keys.items():
        if found := [key for key in its_keys if key in keys]:
            open_place(place).delete(found)
    return list(keys)


def _key_of(host: str, labels: dict[str, str], reports: _Reports) -> str:
    if host in labels:
        return host
    keys = [key for key, report in reports.good.items() if host in (report.host, labels[key])]
    if not keys:
        remedy = did_you_mean(host, labels.values(), "`reconcile fleet --json` lists the hosts and their keys.")
        raise InputError("not_found", f"there is no report of '{host}'", remedy)
    if len(keys) > 1:
        raise InputError("usage", f"several reports are of '{host}'", f"Name one by its key: {some(keys)}")
    return keys[0]


def _checked(places: Places) -> list[str]:
    listed = [places] if isinstance(places, str | Path) else places
    return list(dict.fromkeys(check_place(str(place)) for place in listed))


def _read(places: Sequence[str], *, offline: bool) -> _Reports:
    """A host that moved to another of the places counts once, with its later report."""
    reports, decoder = _Reports(good={}, bad=[], keys={place: [] for place in places}), ReportDecoder()
    for place in places:
        if offline and not is_local(place):
            raise DegradedError("offline", f"the reports of {place} are not kept in the cache", "Leave out --offline.")
        for stored in open_place(place).read():
            reports.keys[place].append(stored.key)
            if isinstance(stored, BadReport):
                reports.bad.append(stored)
                continue
            try:
                report = decoder.decode(stored.content)
            except BadReportError as error:
                reports.bad.append(BadReport(stored.key, str(error)))
                continue
            if report.sent_at >= reports.good.get(stored.key, report).sent_at:
                reports.good[stored.key] = report
    return reports


def _head(request: Request, *, is_needed: bool) -> tuple[HeadFacts | None, tuple[Fault, ...]]:
    try:
        facts = read_head(request)
    except ReconcilerError as error:
        if error.code == "no_state" and not (request.state or request.ref or request.path or is_needed):
            return None, ()
        if is_needed or isinstance(error, InputError):
            raise
        return None, error.faults
    return facts, facts.errors
