"""A resource of any kind as the commands that edit or review a desired state see it: on no host in particular."""

from collections.abc import Callable
from typing import Any

from reconciler.kinds.registry import gating_of, tree_kind
from reconciler.kinds.skill.candidates import ANY_HOME
from reconciler.model.spec import Desired, Resource
from reconciler.plan.candidates import Candidate, Examined, plain_candidate


def tree_draft(resource: Resource, examined: Examined, desired: Desired) -> Candidate:
    """Raises an `InputError` for a wrong declaration."""
    return tree_kind(resource.kind).candidate(resource, examined, desired, ANY_HOME)


def draft(resource: Resource, examined: Examined, desired: Desired, content_of: Callable[[Resource], Any]) -> Candidate:
    gating = gating_of(resource.kind)
    if gating is None:
        return tree_draft(resource, examined, desired)
    content = content_of(resource)
    notes = (*gating.cautions(content, None), *gating.gaps(content, None))
    return plain_candidate(resource, examined, desired)._replace(gaps=notes)
