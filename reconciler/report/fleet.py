"""A fleet as text. What many hosts share is said once, so its length does not grow with their number."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from reconciler.fleet.view import FLAGS, Fleet, FleetHost, HostReport, ReportedResource
from reconciler.model.address import label_of
from reconciler.model.text import count, some
from reconciler.report.answers import NOTHING, Row, columns, inert_lines
from reconciler.report.lines import Line, Tone
from reconciler.report.parts import section, show_revision

_MOST_HOSTS = 30
_MOST_TROUBLES = 15
_MOST_RESOURCES = 200
_MOST_UNMANAGED = 30
_NAMED_HOSTS = 3
_CELL_WIDTH = 100
_SHORT_DIGEST = 7
_GRAVITY = {"FAIL": 0, "WARN": 1}

Cells = tuple[str, ...]
Groups = Mapping[Cells, Sequence[str]]  # the labels of the hosts that each row is true of


def fleet_lines(fleet: Fleet) -> Iterator[Line]:
    return inert_lines(_lines(fleet))


def _lines(fleet: Fleet) -> Iterator[Line]:
    hosts = fleet.hosts
    yield Line(f"Reports in {fleet.place}", "heading")
    yield Line(f"  {_head_text(fleet)}")
    yield from section("Hosts", _host_lines(fleet))
    yield from _troubles("Revoked, and still there", hosts, _revoked, "bad")
    yield from _troubles("Failing", hosts, _errors, "bad")
    yield from _troubles("Silent", fleet.flagged("silent"), lambda report: _silence(report, fleet), "warning")
    yield from _troubles("Behind", fleet.flagged("behind"), _revision, "change")
    yield from _troubles("Held", hosts, _holds, "warning")
    yield from _troubles("Drifted", hosts, _drift, "warning")
    yield from _resource_sections(hosts)
    bad: list[Row] = [(_cut(report), "bad") for report in fleet.bad_reports]
    yield from section("Bad reports", _table(bad, _MOST_TROUBLES))
    yield Line()
    yield from _tally(fleet)


def _head_text(fleet: Fleet) -> str:
    head = fleet.head
    if head is None:
        why = "The head could not be read" if fleet.errors else "No --state was given"
        return f"{why}, so it is not known who is behind, or what is newly revoked."
    where = f"{head.ref} of {head.source}" if head.ref else head.source
    return f"The head is {show_revision(head.revision)}, in {where}" if head.revision else f"The state is {where}"


def _host_lines(fleet: Fleet) -> Iterator[Line]:
    """All that were asked for, and else the gravest."""
    hosts = list(fleet.hosts)
    most = len(hosts) if fleet.name or fleet.only_behind else _MOST_HOSTS
    if len(hosts) > most:
        hosts.sort(key=lambda host: [flag not in host.flags for flag in FLAGS])
    headings = ["HOST", *(["VERSION"] if fleet.name else []), "REF", "REVISION", "LAST ATTEMPT", "STATUS"]
    rows = [_host_row(host, fleet) for host in hosts[:most]]
    yield from _indented(columns(headings, rows))
    yield from _more(len(hosts) - most)


def _host_row(host: FleetHost, fleet: Fleet) -> Row:
    report, flags = host.report, host.flags
    cells = [host.label]
    if fleet.name:
        cells.append(", ".join(dict.fromkeys(each.short_version or NOTHING for each in report.resources)) or NOTHING)
    attempt = NOTHING if report.last_attempt is None else _age(fleet.read_at - report.last_attempt)
    words = [*flags, *(["paused"] if report.paused else [])]
    if fleet.head and fleet.head.revision and host.behind is None:
        words.append("not compared")
    cells += [report.ref or NOTHING, _short(report.revision), attempt, ", ".join(words) or "ok"]
    if "revoked" in flags or "failing" in flags:
        return _cut(cells), "bad"
    return _cut(cells), "warning" if flags else "plain"


def _troubles(
    heading: str, hosts: Iterable[FleetHost], rows_of: Callable[[HostReport], Iterable[Cells]], tone: Tone
) -> list[Line]:
    groups = defaultdict(list)
    for host in hosts:
        for cells in set(rows_of(host.report)):
            groups[cells].append(host.label)
    widest_first = sorted(groups, key=lambda cells: (-len(groups[cells]), cells))
    rows = [(_with_hosts(cells, groups), tone) for cells in widest_first[:_MOST_TROUBLES]]
    return section(heading, _table(rows, _MOST_TROUBLES, len(groups)))


def _revoked(report: HostReport) -> Iterator[Cells]:
    return ((address.full_label,) for address in report.revoked)


def _errors(report: HostReport) -> Iterator[Cells]:
    return ((error,) for error in report.errors)


def _silence(report: HostReport, fleet: Fleet) -> Iterator[Cells]:
    yield (f"last report {_age(fleet.read_at - report.sent_at)}",)


def _revision(report: HostReport) -> Iterator[Cells]:
    yield (_short(report.revision),)


def _holds(report: HostReport) -> Iterator[Cells]:
    """A hold on the whole host has the same word for its kind and its name."""
    for hold in report.held:
        yield hold.name if hold.kind == hold.name else hold.address.full_label, hold.code


def _drift(report: HostReport) -> Iterator[Cells]:
    return ((address.full_label,) for address in report.drift)


def _resource_sections(hosts: Iterable[FleetHost]) -> Iterator[Line]:
    having = defaultdict(list)
    for host in hosts:
        for resource in host.report.resources:
            having[resource].append(host.label)
    managed, unmanaged = defaultdict[Cells, list[str]](list), defaultdict[Cells, list[str]](list)
    for resource, labels in having.items():
        if resource.drift != "missing":
            (managed if resource.managed else unmanaged)[_resource_cells(resource)] += labels
    by_name = sorted(managed, key=lambda cells: (cells[0], -len(managed[cells]), cells))
    by_gravity = sorted(unmanaged, key=lambda cells: (_GRAVITY.get(cells[-1], 2), -len(unmanaged[cells]), cells))
    yield from section("Resources", _resource_lines(by_name, managed, _MOST_RESOURCES))
    yield from section("Unmanaged", _resource_lines(by_gravity, unmanaged, _MOST_UNMANAGED))


def _resource_cells(resource: ReportedResource) -> Cells:
    digest = (resource.digest or "").removeprefix("sha256:")[:_SHORT_DIGEST]
    version = resource.version or (resource.commit and resource.short_version)
    name = label_of(resource.full_name, resource.target)
    return name, version or NOTHING, digest or NOTHING, resource.verdict or NOTHING


def _resource_lines(ordered: Sequence[Cells], groups: Groups, most: int) -> Iterator[Line]:
    rows: list[Row] = [(_with_hosts(cells, groups), "plain") for cells in ordered[:most]]
    yield from _indented(columns(["NAME", "VERSION", "DIGEST", "VERDICT", "HOSTS"], rows))
    yield from _more(len(ordered) - most)


def _with_hosts(cells: Cells, groups: Groups) -> Cells:
    labels = [label[:_CELL_WIDTH] for label in sorted(set(groups[cells]))]
    return *_cut(cells), some(labels, _NAMED_HOSTS)


def _table(rows: Sequence[Row], most: int, of: int = 0) -> Iterator[Line]:
    if rows:
        _, *lines = columns([""] * len(rows[0][0]), rows[:most])
        yield from _indented(lines)
        yield from _more((of or len(rows)) - most)


def _tally(fleet: Fleet) -> Iterator[Line]:
    hosts = count(len(fleet.hosts), "host")
    if fleet.name or fleet.only_behind:
        asked = [*(["behind"] if fleet.only_behind else []), *([f"with {fleet.name}"] if fleet.name else [])]
        hosts = f"{len(fleet.hosts):,} of {count(len(fleet.hosts) + fleet.unselected, 'host')} {' and '.join(asked)}"
    numbers = {"with something revoked" if flag == "revoked" else flag: len(fleet.flagged(flag)) for flag in FLAGS}
    flagged = ", ".join(f"{number:,} {word}" for word, number in numbers.items() if number)
    yield Line(f"{hosts}: {flagged}." if flagged else f"{hosts}.", "heading")
    if fleet.of_other_states:
        yield Line(f"Left out: {count(fleet.of_other_states, 'host')} of another desired state.")
    if fleet.bad_reports:
        yield Line(f"Left out: {count(len(fleet.bad_reports), 'bad report')}.", "bad")


def _more(number: int) -> Iterator[Line]:
    if number > 0:
        yield Line(f"    and {number:,} more; --json lists them all", "quiet")


def _indented(lines: Iterable[Line]) -> Iterator[Line]:
    return (line._replace(text=f"    {line.text}") for line in lines)


def _cut(cells: Iterable[str]) -> Cells:
    return tuple(cell if len(cell) <= _CELL_WIDTH else f"{cell[: _CELL_WIDTH - 1]}…" for cell in cells)


def _short(revision: str | None) -> str:
    return show_revision(revision) if revision else NOTHING


def _age(seconds: float) -> str:
    if seconds < -60:
        return "in the future"
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= length:
            return f"{count(int(seconds // length), unit)} ago"
    return "just now"
