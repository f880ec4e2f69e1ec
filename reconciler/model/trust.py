"""A change to the desired state that decides what is trusted, and whether it grants more. In doubt, it does."""

import json
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from reconciler.model.errors import Place
from reconciler.model.spec import Tier

Narrows = Callable[[Any, Any], bool]
"""Whether a field's change from one value to another certainly grants nothing."""


class TrustChange(NamedTuple):
    """`what` is our own words. The subject and the values come from the pull request."""

    subject: str  # such as indexes.google
    what: str
    widens: bool  # False only when it certainly grants nothing
    before: str | None = None
    after: str | None = None
    place: Place | None = None


def falls(before: Any, after: Any) -> bool:
    return bool(after < before)


def rises(before: Any, after: Any) -> bool:
    return bool(after > before)


def shrinks(before: Collection[str] | None, after: Collection[str] | None) -> bool:
    """None is no limit."""
    return before is None or (after is not None and set(after) <= set(before))


def harmless(_before: Any, _after: Any) -> bool:
    return True


def verb_for(narrows: Narrows | None, before: Any, after: Any, *, wider: str, narrower: str) -> tuple[str, bool]:
    """The word for a field's change, and whether it widens. A field without a rule is taken to widen."""
    if narrows is None:
        return "changed", True
    if narrows is harmless:
        return "changed", False
    return (narrower, False) if narrows(before, after) else (wider, True)


def shown(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def shown_tier(tier: Tier) -> str:
    accepted = f", accepts {' and '.join(sorted(tier.accept))}" if tier.accept else ""
    return f"{tier.name} (approval {tier.approval}, {'sandboxed' if tier.sandbox else 'no sandbox'}{accepted})"


def group_change(subject: str, old: tuple[str, ...], new: tuple[str, ...]) -> TrustChange:
    """No group means every host."""
    then, now = (shown(groups) if groups else "every host" for groups in (old, new))
    return TrustChange(subject, "groups changed", not shrinks(old or None, new or None), then, now)
