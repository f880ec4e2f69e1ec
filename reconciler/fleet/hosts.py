"""From reports to the hosts of a view: naming, judging and selecting them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from reconciler.fleet.comparison import Comparison
from reconciler.fleet.view import FleetHost, HostReport, ReportedResource
from reconciler.model.revocations import match_key


def labels_of(reports: Mapping[str, HostReport]) -> dict[str, str]:
    """By key: the host's name, with its home where that tells it from a namesake, and else with its key."""
    labels = {key: report.host for key, report in reports.items()}
    names = Counter(labels.values())
    labels |= {key: f"{report.host} ({report.home})" for key, report in reports.items() if names[report.host] > 1}
    taken = Counter(labels.values())
    return labels | {key: f"{reports[key].host} ({key})" for key, label in labels.items() if taken[label] > 1}


def judged_hosts(
    reports: Mapping[str, HostReport], comparison: Comparison | None, now: float, silent_after: float
) -> list[FleetHost]:
    """Without those of another state. A report from the future would never grow old, so it counts as silence."""
    hosts = []
    for key, label in labels_of(reports).items():
        report, behind = reports[key], None
        if comparison:
            if comparison.follows_another_state(report):
                continue
            report, behind = comparison.with_revocations(report), comparison.is_behind(report)
        silent = abs(now - report.sent_at) > silent_after
        hosts.append(FleetHost(key=key, label=label, report=report, behind=behind, silent=silent))
    return sorted(hosts, key=lambda host: host.label)


def hosts_that_have(name: str, hosts: Sequence[FleetHost]) -> list[FleetHost]:
    """Each with only those resources. `name` matches as a revocation would, and a bare one matches every kind."""
    wanted = match_key(name)

    @cache
    def matches(resource: ReportedResource) -> bool:
        if "/" not in name and wanted == match_key(resource.name):
            return True
        return wanted in (resource.digest, match_key(resource.full_name))

    found = []
    for host in hosts:
        if resources := tuple(filter(matches, host.report.resources)):
            found.append(host._replace(report=host.report._replace(resources=resources)))
    return found
