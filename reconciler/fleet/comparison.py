"""How a host's report stands to the head of a desired state."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from reconciler.fleet.view import Head, HostReport, ReportedResource
from reconciler.model.errors import Fault
from reconciler.model.gated import GATED
from reconciler.model.groups import groups_of
from reconciler.model.spec import Policy
from reconciler.model.urls import source_key


class HeadFacts(NamedTuple):
    head: Head
    policy: Policy
    path: str | None = None  # of the state in its repository
    is_pulled: bool = False
    is_current: bool = False  # upstream has just named it, so that no host can be ahead
    refs: frozenset[str | None] = frozenset()  # each `plain_ref` that means the head's
    history: frozenset[str] = frozenset()  # its commit, and those before
    groups: Mapping[str, tuple[str, ...]] = {}  # the patterns of each
    revoked_for_groups: Mapping[str, tuple[str, ...]] = {}  # beside what `policy` revokes for all
    errors: tuple[Fault, ...] = ()  # why more may be revoked


def plain_ref(ref: str | None) -> str | None:
    """None is a repository's default branch."""
    if ref in (None, "HEAD"):
        return None
    return ref.removeprefix("refs/heads/").removeprefix("refs/tags/")


def commit_of(revision: str | None) -> str | None:
    return revision and revision.removesuffix("-dirty")


class Comparison:
    def __init__(self, facts: HeadFacts) -> None:
        self._facts = facts
        self._markers: dict[tuple[str, ...], Callable[[ReportedResource], ReportedResource]] = {}

    def follows_another_state(self, report: HostReport) -> bool:
        """A host of which that is not known stays in view."""
        facts, head = self._facts, self._facts.head
        has_other_path = None not in (report.path, facts.path) and report.path != facts.path
        if report.source is None or (self._has_the_source(report) and not has_other_path):
            return False
        if head.state or report.state:
            return head.state != report.state
        if has_other_path:
            return True
        return facts.is_pulled and report.path is not None and report.revision not in facts.history

    def is_behind(self, report: HostReport) -> bool | None:
        """None for a host that follows another ref, or that may be ahead."""
        facts, commit = self._facts, commit_of(report.revision)
        if facts.head.revision is None:
            return None
        if commit == commit_of(facts.head.revision):
            return facts.is_pulled and report.revision != commit  # which has edits that the head lacks
        reads_the_directory = self._has_the_source(report) and report.path is None and not facts.is_pulled
        if plain_ref(report.ref) not in facts.refs and not reads_the_directory:
            return None
        if commit in facts.history or (facts.is_current and self._has_the_source(report)):
            return True
        return None

    def with_revocations(self, report: HostReport) -> HostReport:
        """What the head revokes is marked, whether or not the host has heard of it."""
        policy = self._policy_for(report)
        if not policy.revoked:
            return report
        if policy.revoked not in self._markers:
            self._markers[policy.revoked] = cache(partial(_marked, policy))
        resources = tuple(map(self._markers[policy.revoked], report.resources))
        revoked = dict.fromkeys((*report.revoked, *(each.address for each in resources if each.revoked)))
        return report._replace(resources=resources, revoked=tuple(revoked))

    def _policy_for(self, report: HostReport) -> Policy:
        """A host is in the groups that it names, and in those that the head has since put it in."""
        facts = self._facts
        if not facts.revoked_for_groups:
            return facts.policy
        groups = sorted(groups_of(facts.groups, report.host, report.groups))
        added = [entry for group in groups for entry in facts.revoked_for_groups.get(group, ())]
        return facts.policy._replace(revoked=(*facts.policy.revoked, *added))

    def _has_the_source(self, report: HostReport) -> bool:
        return report.source is not None and source_key(report.source) == source_key(self._facts.head.source)


def _marked(policy: Policy, resource: ReportedResource) -> ReportedResource:
    if resource.kind not in GATED or resource.drift == "missing":
        return resource
    if policy.revokes(resource.full_name, resource.digest or ""):
        return resource._replace(revoked=True)
    return resource
