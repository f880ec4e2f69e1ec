"""From reports to the hosts of a view: naming, judging and selecting them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from reconciler.fleet.comparison import Comparison
from reconciler.fleet.view import FleetHost, HostReport
from reconciler.model.address import full_name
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
    def is_named(kind: str, its_name: str) -> bool:
        if "/" not in name and wanted == match_key(its_name):
            return True
        return wanted == match_key(full_name(kind, its_name))

    found = []
    for host in hosts:
        report = host.report
        resources = tuple(each for each in report.resources if each.digest == wanted or is_named(each.kind, each.name))
        # A revoked copy inside another skill, or in a profile that is no target, is not among the resources.
        if resources or any(is_named(address.kind, address.name) for address in report.revoked):
            found.append(host._replace(report=report._replace(resources=resources)))
    return found
