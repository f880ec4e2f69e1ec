"""Reviewing a desired state as it is, and then as each group with overrides gets it."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from reconciler.desired.revocations import cut_file_faults, revocation_faults, revocation_warnings
from reconciler.desired.state import State
from reconciler.model.findings import Verdict
from reconciler.model.overrides import in_group
from reconciler.model.spec import Policy
from reconciler.model.tree import Tree
from reconciler.model.trust import TrustChange
from reconciler.review.approvals import stale_approvals
from reconciler.review.base import Base
from reconciler.review.changes import Differ
from reconciler.review.hosts import ClashFinder, rivalries
from reconciler.review.results import Judged, Objections, SkillChange
from reconciler.review.skills import Reviewer
from reconciler.review.trust import trust_changes
from reconciler.sources.registry import Sources


class Reviewing(NamedTuple):
    """What every scope is reviewed with."""

    sources: Sources
    ask_model: Callable[[Tree], Verdict]
    diff_of: Collection[str]
    everything: bool  # no pin is taken on trust


class ScopeReview(NamedTuple):
    judged: dict[str, Judged]
    on_trust: list[str]
    trust: Sequence[TrustChange]
    changes: Sequence[SkillChange]
    clashes: ClashFinder


def review_scope(
    state: State, base: Base | None, how: Reviewing, found: Objections, settled: ScopeReview | None = None
) -> ScopeReview:
    """What is `settled` was judged in another scope."""
    asked_for = state.lock if how.everything else how.diff_of
    reviewer = Reviewer(state, base, how.sources, how.ask_model, found, asked_for, settled.judged if settled else ())
    # With no base, a skill that is asked for is shown whole, so that it can be read before it is approved.
    differ = Differ(state, base or Base(None, None, {}), how.sources, how.diff_of, found)
    clashes, judged, changes = ClashFinder(state.desired), dict(settled.judged if settled else {}), []
    if settled:
        clashes.take_names(settled.clashes, settled.judged)
    for reviewed in reviewer.review():
        judged[reviewed.judged.skill.name] = reviewed.judged
        clashes.add(reviewed.candidate.record, reviewed.tree)
        if (base or reviewed.judged.skill.name in how.diff_of) and (change := differ.of_content(reviewed)):
            changes.append(change)
    judged |= reviewer.trusted
    for each, tree in reviewer.known_of_the_trusted():
        clashes.add_names(each, tree)
    changes += differ.of_the_rest(judged) if base else ()
    clashes.check(found)
    found.errors += [*rivalries(state.desired), *revocation_faults(state)]
    found.warnings += [*stale_approvals(state.desired, judged), *revocation_warnings(state)]
    trust = [*reviewer.unproven(), *trust_changes(base.desired, state.desired)] if base else []
    found.errors += cut_file_faults(state, base.desired) if base else ()
    return ScopeReview(dict(sorted(judged.items())), sorted(reviewer.trusted), trust, changes, clashes)


def review_group(
    group: str, state: State, base: Base | None, how: Reviewing, shared: ScopeReview, found: Objections
) -> ScopeReview:
    """Only what differs from the `shared` review, whose objections are in `found`."""
    view, its_base, own = state.for_groups([group]), base.for_group(group) if base else None, Objections()
    pairs = [(state, view), *([(base.state, its_base.state)] if base and its_base else [])]
    settled = {name: each for name, each in shared.judged.items() if all(_is_alike(name, *pair) for pair in pairs)}
    result = review_scope(view, its_base, how, own, shared._replace(judged=settled))
    _add_objections(group, view, own, found)
    known = {change._replace(place=None) for change in shared.trust}
    trust = [change for change in result.trust if change._replace(place=None) not in known]
    changes = [change._replace(group=group) for change in result.changes if change not in shared.changes]
    names = {*view.owners, *(change.name for change in changes)}
    return ScopeReview(
        judged={name: judged for name, judged in result.judged.items() if name in names},
        on_trust=[name for name in result.on_trust if name in view.owners],
        trust=[change._replace(subject=f"overrides.{group}.{change.subject}") for change in trust],
        changes=changes,
        clashes=result.clashes,
    )


def _is_alike(name: str, whole: State | None, view: State | None) -> bool:
    """Whether a skill meets the gate for the group as it does for all. Config can clash, so it is looked at again."""
    if whole is None or view is None:
        return True
    shared, own = whole.desired, view.desired
    resource = own.skills.get(name)
    if name in own.other_resources:
        return False
    if (
        name in view.owners
        or resource != shared.skills.get(name)
        or _of_the_gate(own.policy) != _of_the_gate(shared.policy)
    ):
        return False
    if resource and resource.config:
        return False
    return own.approvals.get(name) == shared.approvals.get(name)


def _of_the_gate(policy: Policy) -> tuple[object, ...]:
    return policy.revoked, policy.allow_waivers, policy.llm_review, policy.known_hosts, policy.targets


def _add_objections(group: str, view: State, own: Objections, found: Objections) -> None:
    shared = {held._replace(place=None) for held in found.held}
    held = (each for each in own.held if each.name in view.owners or each._replace(place=None) not in shared)
    found.held += [each._replace(group=group) for each in held]
    for faults, more in ((found.errors, own.errors), (found.unchecked, own.unchecked), (found.warnings, own.warnings)):
        known = {fault.message for fault in faults}
        faults += [in_group(fault, group) for fault in more if fault.message not in known]
