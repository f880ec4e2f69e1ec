"""Names for the shell to complete. Each completer is offline, and silent when its source cannot be read.

Attach one with `autocompletion=`. typer keeps the names that start with what was typed.
"""

import functools
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import typer

from reconciler.cli.given import given_options
from reconciler.model.address import SKILL
from reconciler.model.errors import ReconcilerError
from reconciler.model.gated import GATED

if TYPE_CHECKING:
    from reconciler.hermes.home import Home
    from reconciler.model.spec import Desired


def _completer(find: Callable[[typer.Context], Iterable[str]]) -> Callable[[typer.Context], list[str]]:
    @functools.wraps(find)
    def complete(context: typer.Context) -> list[str]:
        try:
            return [name for name in dict.fromkeys(find(context)) if _is_safe(name)]
        except (ReconcilerError, OSError):
            return []

    return complete


def _is_safe(name: str) -> bool:
    """zsh evaluates the answer, and typer's quoting for it leaves a backslash as it is."""
    return name.isprintable() and "\\" not in name


@_completer
def declared_names(context: typer.Context) -> Iterable[str]:
    desired = _desired(context)
    return [*desired.skills, *desired.other_resources]


@_completer
def indexes(context: typer.Context) -> Iterable[str]:
    return _desired(context).indexes


@_completer
def index_prefixes(context: typer.Context) -> Iterable[str]:
    """The start of an INDEX/NAME."""
    return [f"{name}/" for name in indexes(context)]


@_completer
def groups(context: typer.Context) -> Iterable[str]:
    return _desired(context).groups


@_completer
def targets(context: typer.Context) -> Iterable[str]:
    return _desired(context).targets


@_completer
def adoptable(context: typer.Context) -> Iterable[str]:
    desired = _desired(context)
    return [*desired.skills, *desired.other_resources, *desired.workers]


@_completer
def host_skills(context: typer.Context) -> Iterable[str]:
    """Those that are installed or vetted."""
    from reconciler.host.ad_hoc import read_ad_hoc
    from reconciler.host.inventory import read_inventory

    store = _home(context).store
    installed = [address.name for address in read_inventory(store).trees if address.kind == SKILL]
    return sorted([*installed, *read_ad_hoc(store)])


@_completer
def capturable(context: typer.Context) -> Iterable[str]:
    from reconciler.host.inventory import read_inventory

    inventory = read_inventory(_home(context).store)
    others = [at.full_name for at in (*inventory.trees, *inventory.values) if at.kind in GATED and at.kind != SKILL]
    return [*host_skills(context), *sorted(others)]


@_completer
def vettable(context: typer.Context) -> Iterable[str]:
    return [*host_skills(context), *index_prefixes(context)]


@_completer
def workers(context: typer.Context) -> Iterable[str]:
    """Those of the host."""
    from reconciler.workers.roster import members
    from reconciler.workers.store import TaskStore

    return members(TaskStore(_home(context)))


@_completer
def generations(context: typer.Context) -> Iterable[str]:
    from reconciler.host.generations import generation_numbers

    return map(str, generation_numbers(_home(context).store))


def _desired(context: typer.Context) -> "Desired":
    from reconciler.desired.bases import with_bases
    from reconciler.desired.folders import WorkingFolder
    from reconciler.desired.reading import read_own_files

    state = _given(context, "--state") or os.environ.get("RECONCILE_STATE")
    return with_bases(read_own_files(WorkingFolder.locate(state), need_lock=False), offline=True).desired


def _home(context: typer.Context) -> "Home":
    from reconciler.hermes.home import Home

    return Home.locate(_given(context, "--home"))


def _given(context: typer.Context, option: str) -> str | None:
    values = given_options(context).get(option)
    return os.path.expandvars(values[-1]) if values else None  # the shell has expanded nothing yet
