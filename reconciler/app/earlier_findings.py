"""Which findings are new since the version that was approved, so that a reviewer reads those first."""

from contextlib import suppress

from reconciler.host.inspections import cached_inspection, inspect_all
from reconciler.model.errors import ReconcilerError
from reconciler.model.findings import Finding, new_since
from reconciler.model.gated import kind_of
from reconciler.model.lock import Pin
from reconciler.model.spec import Desired
from reconciler.plan.candidates import Inspection
from reconciler.plan.gate import Decision
from reconciler.sources.registry import Sources


def new_findings(
    name: str, digest: str, decision: Decision, desired: Desired, previous: Pin | None, sources: Sources
) -> list[Finding] | None:
    """None when no other version was approved, or when that version is neither `previous` nor in the cache."""
    approval = desired.approvals.get(name)
    if approval is None or approval.digest == digest or not decision.findings:
        return None
    approved = cached_inspection(approval.digest, kind_of(name), desired.rules)
    if approved is None and previous and previous.digest == approval.digest:
        approved = _inspected(name, previous, desired, sources)
    if approved is None:
        return None
    unaccepted = [finding for finding in decision.findings if finding.severity != "INFO"]
    return new_since(approved.whole_audit.findings, unaccepted)


def _inspected(name: str, pin: Pin, desired: Desired, sources: Sources) -> Inspection | None:
    with suppress(ReconcilerError):  # upstream may have dropped the commit
        return inspect_all([sources.checked_tree_of(name, pin)], kind=kind_of(name), rules=desired.rules)[0]
    return None
