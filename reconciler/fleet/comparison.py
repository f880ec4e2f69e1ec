"""How a host's report stands to the head of a desired state."""

from functools import cache
from typing import NamedTuple

from reconciler.fleet.view import Head, HostReport, ReportedResource
from reconciler.model.gated import GATED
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
        self._marked = cache(self._mark)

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
            return False
        reads_the_directory = self._has_the_source(report) and report.path is None and not facts.is_pulled
        if plain_ref(report.ref) not in facts.refs and not reads_the_directory:
            return None
        if commit in facts.history or (facts.is_current and self._has_the_source(report)):
            return True
        return None

    def with_revocations(self, report: HostReport) -> HostReport:
        """What the head revokes is marked, whether or not the host has heard of it."""
        if not self._facts.policy.revoked:
            return report
        resources = tuple(map(self._marked, report.resources))
        revoked = dict.fromkeys((*report.revoked, *(each.address for each in resources if each.revoked)))
        return report._replace(resources=resources, revoked=tuple(revoked))

    def _mark(self, resource: ReportedResource) -> ReportedResource:
        if resource.kind not in GATED or resource.drift == "missing":
            return resource
        if self._facts.policy.revokes(resource.full_name, resource.digest or ""):
            return resource._replace(revoked=True)
        return resource

    def _has_the_source(self, report: HostReport) -> bool:
        return report.source is not None and source_key(report.source) == source_key(self._facts.head.source)
