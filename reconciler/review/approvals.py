"""Approvals and waivers that no longer do anything. They hold nothing back, but could come to life again."""

from collections.abc import Iterator, Mapping

from reconciler.model.errors import Fault
from reconciler.model.gated import GATED, kind_of
from reconciler.model.overrides import groups_with_own
from reconciler.model.spec import Desired, Waiver
from reconciler.model.tree import short
from reconciler.review.results import Judged


def stale_approvals(desired: Desired, judged: Mapping[str, Judged]) -> Iterator[Fault]:
    for name, approval in desired.approvals.items():
        place, resource = desired.places.get(f"approvals/{desired.approval_key(name)}"), judged.get(name)
        noun = GATED[kind_of(name)].noun
        if not _is_for_these_hosts(desired, name):
            continue
        if name not in desired.resources:
            message = f"the approval of '{name}' is stale: no such {noun} is declared"
            yield Fault("stale_approval", message, "Delete it, unless it is meant for `vet`.", place)
        elif resource and resource.digest != approval.digest:
            digests = f"it is for {short(approval.digest)}, and the {noun} is now {short(resource.digest)}"
            message = f"the approval of '{name}' is stale: {digests}"
            yield Fault("stale_approval", message, "Approve the new content, or delete it.", place)
        elif approval.waive and not desired.policy.allow_waivers:
            message = f"the waivers of '{name}' do not count, since policy.allow_waivers is off"
            yield Fault("stale_waiver", message, "Delete them.", place)
        elif resource:
            findings = {Waiver(finding.rule, finding.file) for finding in resource.decision.findings}
            for rule, file in (waiver for waiver in approval.waive if waiver not in findings):
                message = f"'{name}' has no finding {rule} in {file} to waive"
                yield Fault("stale_waiver", message, "Delete the waiver.", place)


def _is_for_these_hosts(desired: Desired, name: str) -> bool:
    """The shared approval may be for another version than a group's, or for what only some groups declare."""
    if desired.within:
        key = desired.approval_key(name)
        return any(f"overrides/{group}/approvals/{key}" in desired.places for group in desired.within)
    return name in desired.resources or not groups_with_own(desired, name)
