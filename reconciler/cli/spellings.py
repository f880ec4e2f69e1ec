"""`reconcile plan` and `reconcile apply`: `reconcile` itself, with that flag."""

import functools
from collections.abc import Callable
from typing import Any

from reconciler.cli.root import reconcile


def _spelling_of(flag: str, about: str) -> Callable[..., int | None]:
    @functools.wraps(reconcile)  # typer reads the options from the wrapped signature
    def command(**options: Any) -> int | None:
        options[flag] = True
        return reconcile(**options)

    command.__doc__ = about
    return command


plan = _spelling_of(
    "plan",
    """Show what an apply would change. The same as --plan.

    Example: reconcile plan --diff
    """,
)
apply = _spelling_of(
    "apply",
    """Make this host match the desired state. The same as --apply.

    Example: reconcile apply --offline
    """,
)
