"""`check`: judge a desired state as it was submitted, and say what it changes. Only the cache is written."""

import os
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from pathlib import Path

from reconciler.app.lock import declared_as
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.revocations import cut_file_faults, revocation_faults, revocation_warnings
from reconciler.desired.state import State, read_state
from reconciler.git.checkout import repository_root
from reconciler.model.errors import Fault, InputError, Place, ReconcilerError
from reconciler.model.findings import Verdict
from reconciler.model.lock import LOCK_FILE
from reconciler.model.revocations import missing_from
from reconciler.model.tree import Tree
from reconciler.model.trust import TrustChange
from reconciler.model.urls import is_path
from reconciler.review.approvals import stale_approvals
from reconciler.review.base import Base, open_base
from reconciler.review.changes import Differ
from reconciler.review.checkout import compare_with_commit
from reconciler.review.hosts import ClashFinder, rivalries
from reconciler.review.results import Objections, Review, SkillChange
from reconciler.review.skills import Reviewer
from reconciler.review.trust import trust_changes
from reconciler.sources.registry import Sources
from reconciler.storage.files import current_directory


def check(
    state_folder: str | Path | None = None,
    base_ref: str | None = None,
    diff_of: Collection[str] = (),
    *,
    everything: bool = False,
) -> Review:
    """With a base, the pins that did not change are taken on trust, unless `everything` is asked for.

    Expected failures are part of the review, so that every format can show them.
    """
    review, found = Review(current_directory()), Objections()
    with ExitStack() as resources:
        try:
            folder = _locate(state_folder)
            review = Review(repository_root(folder.path) or review.root, _state_option(folder))
            review = review._replace(lock=Place(folder.label(LOCK_FILE)))
            base = _base(folder, base_ref, resources, found)
            review = review._replace(base=base.comparison if base else None)
            state = read_state(folder, need_lock=False)
            diff_of = [resource.name for resource in declared_as(state.desired, diff_of)]
            compare_with_commit(folder, state, found)
            sources = resources.enter_context(state.sources())
            reviewer = Reviewer(state, base, sources, _ask_model, found, state.lock if everything else diff_of)
            review = _review(review, reviewer, state, base, sources, diff_of, found)
        except ReconcilerError as error:
            found.record(error)
    return found.added_to(review)


def _review(
    review: Review,
    reviewer: Reviewer,
    state: State,
    base: Base | None,
    sources: Sources,
    diff_of: Collection[str],
    found: Objections,
) -> Review:
    # With no base, a skill that is asked for is shown whole, so that it can be read before it is approved.
    differ = Differ(state, base or Base(None, None, {}), sources, diff_of, found)
    clashes, judged, changes = ClashFinder(state.desired), {}, []
    for reviewed in reviewer.review():
        judged[reviewed.judged.skill.name] = reviewed.judged
        clashes.add(reviewed.candidate.record, reviewed.tree)
        if (base or reviewed.judged.skill.name in diff_of) and (change := differ.of_content(reviewed)):
            changes.append(change)
    judged |= reviewer.trusted
    for each, tree in reviewer.known_of_the_trusted():
        clashes.add_names(each, tree)
    changes += differ.of_the_rest(judged) if base else ()
    clashes.check(found)
    found.errors += rivalries(state.desired)
    found.warnings += stale_approvals(state.desired, judged)
    found.warnings += revocation_warnings(state)
    found.errors += revocation_faults(state)
    trust = [*reviewer.unproven(), *trust_changes(base.desired, state.desired)] if base else []
    if base:
        found.errors += cut_file_faults(state, base.desired)
        if _only_takes_away(state, base, trust, changes):
            _let_through(found)
    return review._replace(
        declared=len(state.desired.resources),
        only_skills=not state.desired.other_resources,
        judged=dict(sorted(judged.items())),
        on_trust=sorted(reviewer.trusted),
        trust=trust,
        changes=sorted(changes, key=lambda change: change.name),
    )


def _only_takes_away(state: State, base: Base, trust: Sequence[TrustChange], changes: Sequence[SkillChange]) -> bool:
    """Whether something is revoked or removed, and no host could gain anything."""
    revokes = missing_from(state.desired.policy.revoked, base.desired.policy.revoked)
    gains = any(change.widens for change in trust) or any(change.action != "removed" for change in changes)
    return bool(revokes or changes) and not gains


def _let_through(found: Objections) -> None:
    """Failing such a change would delay the revocation itself. What it excuses is still reported, as warnings."""
    why = "This change only revokes or removes, so it passes without that."
    found.warnings += [fault._replace(message=f"not checked: {fault.message}", remedy=why) for fault in found.unchecked]
    found.unchecked.clear()
    for held in found.held:
        found.warnings.append(Fault(held.code, f"hosts hold '{held.name}': {held.reason}", held.advice, held.place))
    found.held.clear()


def _locate(given: str | Path | None) -> WorkingFolder:
    text = os.fspath(given or ".")
    if not is_path(text) and not os.path.exists(text):
        raise InputError("usage", "`check` judges a checkout, not a URL", "Clone the state, and name the clone.")
    return WorkingFolder.locate(given)


def _state_option(folder: WorkingFolder) -> str | None:
    try:
        is_default = WorkingFolder.locate().path.resolve() == folder.path.resolve()
    except (InputError, OSError):
        is_default = False
    return None if is_default else str(folder.path)


def _base(folder: WorkingFolder, ref: str | None, resources: ExitStack, found: Objections) -> Base | None:
    """A base that cannot be had fails the check, and the state is still judged."""
    try:
        return None if ref is None else open_base(folder.path, ref, resources, found)
    except ReconcilerError as error:
        found.record(error)
        return None


def _ask_model(tree: Tree) -> Verdict:
    from reconciler.app.second_opinion import second_opinion

    return second_opinion(tree)
