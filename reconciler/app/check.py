"""`check`: judge a desired state as it was submitted, and say what it changes. Only the cache is written."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from pathlib import Path

from reconciler.app.lock import declared_as
from reconciler.app.versions import with_every_resource
from reconciler.desired.bases import read_state
from reconciler.desired.folders import WorkingFolder
from reconciler.desired.state import State
from reconciler.git.checkout import repository_root
from reconciler.model.errors import Fault, InputError, Place, ReconcilerError
from reconciler.model.findings import Verdict
from reconciler.model.lock import LOCK_FILE
from reconciler.model.overrides import with_group
from reconciler.model.tree import Tree
from reconciler.model.trust import TrustChange
from reconciler.model.urls import is_path
from reconciler.review.base import Base, open_base
from reconciler.review.checkout import compare_with_commit
from reconciler.review.extends import base_changes, revoked_at_tips
from reconciler.review.groups import group_changes
from reconciler.review.overrides import idle_overrides, leftover_pins, overlap_faults
from reconciler.review.results import Objections, Review, SkillChange
from reconciler.review.scopes import Reviewing, review_group, review_scope
from reconciler.review.trust import NEWLY_REVOKED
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
            diff_of = [resource.name for resource in declared_as(with_every_resource(state), diff_of)]
            compare_with_commit(folder, state, found)
            how = Reviewing(resources.enter_context(state.sources()), _model(), diff_of, everything)
            review = _review(review, state, base, how, found)
        except ReconcilerError as error:
            found.record(error)
    return found.added_to(review)


def _review(review: Review, state: State, base: Base | None, how: Reviewing, found: Objections) -> Review:
    desired, before = state.desired, base.state if base else None
    shared = review_scope(state, base, how, found)
    groups = sorted({*desired.overrides, *(base.desired.overrides if base else ())})
    own = {group: review_group(group, state, base, how, shared, found) for group in groups}
    found.errors += [*overlap_faults(state), *leftover_pins(state)]
    found.warnings += [*idle_overrides(desired), *revoked_at_tips(state, shared.judged)]
    trust = [*(base_changes(before.pins.bases if before else (), state) if base else ()), *shared.trust]
    trust += [change for each in own.values() for change in each.trust]
    changes = [change for each in (shared, *own.values()) for change in each.changes]
    if base and _only_takes_away(trust, changes):
        _let_through(found)
    return review._replace(
        declared=len(desired.resources),
        only_skills=not desired.other_resources,
        judged=shared.judged,
        on_trust=shared.on_trust,
        trust=sorted(trust, key=lambda change: not change.widens),
        changes=sorted(changes, key=lambda change: change.name),
        judged_for={group: each.judged for group, each in own.items()},
        groups=group_changes(before, state, {change.name for change in changes}) if before else (),
    )


def _only_takes_away(trust: Sequence[TrustChange], changes: Sequence[SkillChange]) -> bool:
    """Whether something is revoked or removed, and no host could gain anything."""
    revokes = any(change.what == NEWLY_REVOKED for change in trust)
    gains = any(change.widens for change in trust) or any(change.action != "removed" for change in changes)
    return bool(revokes or changes) and not gains


def _let_through(found: Objections) -> None:
    """Failing such a change would delay the revocation itself. What it excuses is still reported, as warnings."""
    why = "This change only revokes or removes, so it passes without that."
    found.warnings += [fault._replace(message=f"not checked: {fault.message}", remedy=why) for fault in found.unchecked]
    found.unchecked.clear()
    for held in found.held:
        found.warnings.append(
            Fault(
                held.code, f"hosts hold '{with_group(held.name, held.group)}': {held.reason}", held.advice, held.place
            )
        )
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


def _model() -> Callable[[Tree], Verdict]:
    """It is asked once about each content, however many groups get that."""
    verdicts: dict[str, Verdict] = {}

    def ask(tree: Tree) -> Verdict:
        from reconciler.app.second_opinion import second_opinion

        if tree.digest not in verdicts:
            verdicts[tree.digest] = second_opinion(tree)
        return verdicts[tree.digest]

    return ask
