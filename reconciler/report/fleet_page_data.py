"""What the fleet's page is given: a column for each address, and each distinct cell and row once."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from reconciler.fleet.view import FLAGS, Fleet, FleetHost, HostReport, ReportedHold, ReportedResource
from reconciler.model.address import TARGET, Address
from reconciler.model.text import printable
from reconciler.plan.changes import HOST, THIS_PLAN, VAULT

Mark = Literal["revoked", "held", "drifted", "differs", "unmanaged"]

_SHORT = 7
_NOT_RESOURCES = (HOST, THIS_PLAN, TARGET, VAULT)  # kinds of holds


class _Cell(NamedTuple):
    address: Address
    resource: ReportedResource | None  # None for what a host does not list, such as a new skill that is held
    marks: frozenset[Mark]  # those that the host's report puts on the address


def page_data(fleet: Fleet) -> dict[str, Any]:
    cells: dict[_Cell, int] = {}
    rows: dict[tuple[int, ...], int] = {}
    uses: Counter[int] = Counter()
    hosts = []
    for host in fleet.hosts:
        row = tuple(cells.setdefault(cell, len(cells)) for cell in _cells_of(host.report, fleet))
        uses.update(row)
        hosts.append(_host(host) | {"row": rows.setdefault(row, len(rows))})
    by_address: dict[Address, dict[_Cell, int]] = defaultdict(dict)
    for cell, number in cells.items():
        by_address[cell.address][cell] = uses[number]
    described = {cell: data for column in by_address.values() for cell, data in _described(column)}
    addresses = sorted(by_address, key=lambda at: _order(at, [described[cell]["marks"] for cell in by_address[at]]))
    columns = {address: number for number, address in enumerate(addresses)}
    shown = {
        "place": fleet.place,
        "read_at": fleet.read_at,
        "head": fleet.head and fleet.head._asdict(),
        "of_other_states": fleet.of_other_states,
        "unselected": fleet.unselected,
        "name": fleet.name,
        "only_behind": fleet.only_behind,
        "errors": [f"{fault}. {fault.remedy}".strip() for fault in fleet.errors],
        "bad_reports": [bad._asdict() for bad in fleet.bad_reports],
        "flags": FLAGS,
        "columns": [address._asdict() | {"label": address.full_label} for address in addresses],
        "cells": [described[cell] | {"column": columns[cell.address]} for cell in cells],
        "hosts": hosts,
    }
    return {key: _safe(value) for key, value in shown.items()} | {"rows": list(rows)}


def _cells_of(report: HostReport, fleet: Fleet) -> Iterator[_Cell]:
    marks, plain = _marks_by_address(report), frozenset[Mark]()
    listed = set()
    for resource in report.resources:
        address = resource.address
        listed.add(address)
        yield _Cell(address, resource, frozenset(marks[address]) if address in marks else plain)
    if fleet.name is None:
        yield from (_Cell(address, None, frozenset(marks[address])) for address in marks if address not in listed)


def _marks_by_address(report: HostReport) -> Mapping[Address, set[Mark]]:
    """Two copies may share an address, so a copy that says that it is the revoked or drifted one keeps the mark."""
    marks: dict[Address, set[Mark]] = defaultdict(set)
    for hold in report.held:
        if hold.kind not in _NOT_RESOURCES and hold.address not in report.revoked:
            marks[hold.address].add("held")
    for address in set(report.revoked) - {each.address for each in report.resources if each.revoked}:
        marks[address].add("revoked")
    for address in set(report.drift) - {each.address for each in report.resources if each.drift}:
        marks[address].add("drifted")
    return dict(sorted(marks.items()))


def _described(column: Mapping[_Cell, int]) -> Iterator[tuple[_Cell, dict[str, Any]]]:
    """`column` says how many hosts have each cell."""
    managed: Counter[str] = Counter()
    contents = defaultdict(set)
    for cell, hosts in column.items():
        if resource := cell.resource:
            contents[resource.short_version].add(_content(resource))
            if resource.managed:
                managed[_content(resource)] += hosts
    usual = max(managed, key=managed.__getitem__, default="")
    for cell in column:
        resource = cell.resource
        if resource is None:
            yield cell, {"label": "", "marks": sorted(cell.marks)}
            continue
        label = resource.short_version
        if len(contents[label]) > 1 and resource.digest:
            label += " " + resource.digest.removeprefix("sha256:")[:_SHORT]
        facts = {key: getattr(resource, key) for key in ("owner", "version", "commit", "digest", "verdict", "drift")}
        yield cell, facts | {"label": label or "present", "marks": sorted({*cell.marks, *_marks(resource, usual)})}


def _content(resource: ReportedResource) -> str:
    return resource.digest or resource.short_version


def _marks(resource: ReportedResource, usual: str) -> Iterator[Mark]:
    if resource.revoked:
        yield "revoked"
    if resource.drift:
        yield "drifted"
    if not resource.managed:
        yield "unmanaged"
    elif _content(resource) != usual:
        yield "differs"


def _order(address: Address, marks: Sequence[Sequence[Mark]]) -> tuple[Sequence[bool], str]:
    """What a person came to see is on the left. What is only unmanaged is on the right, as few hosts share it."""
    has = {mark for each in marks for mark in each}
    only_unmanaged = all("unmanaged" in each for each in marks)
    return ["revoked" not in has, only_unmanaged, "differs" not in has, not has], address.full_label


def _host(host: FleetHost) -> dict[str, Any]:
    report = host.report
    fields = ("home", "sent_at", "release", "state", "source", "ref", "path", "checks_signatures", "groups")
    fields_of_apply = ("revision", "attempted_revision", "last_attempt", "paused", "errors")
    return {key: getattr(report, key) for key in (*fields, *fields_of_apply)} | {
        "label": host.label,
        "flags": host.flags,
        "behind": host.behind,
        "held": [_hold(hold) for hold in report.held],
        "drift": [address.full_label for address in report.drift],
        "revoked": [address.full_label for address in report.revoked],
    }


def _hold(hold: ReportedHold) -> str:
    why = f"{hold.code}: {hold.reason}"
    return why if hold.name == HOST else f"{hold.address.full_label}: {why}"


def _safe(value: object) -> object:
    """Texts in which nothing is invisible or turns its neighbours round, and numbers that JSON has."""
    match value:
        case str():
            return printable(value)
        case float() if not math.isfinite(value):
            return None
        case dict():
            return {key: _safe(inner) for key, inner in value.items()}
        case list() | tuple():
            return [_safe(inner) for inner in value]
    return value
