"""`discover`: the skills or MCP servers that suit a task. Offline, and it writes only to the cache."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.dispatch.query import parse
from reconciler.dispatch.rules import Rules
from reconciler.dispatch.search import Hit, search, search_servers
from reconciler.hermes.home import Home
from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import InputError, ReconcilerError

DEFAULT_TOP = 5
_SEARCHES = {SKILL: search, MCP_SERVER: search_servers}


class Discovery(NamedTuple):
    task: str
    hits: Sequence[Hit]
    hints: Sequence[str]
    warnings: Sequence[str]


def discover(
    task: str,
    *,
    repo: Path | None = None,
    top: int = DEFAULT_TOP,
    state: str | Path | None = None,
    ref: str | None = None,
    home_folder: Path | str | None = None,
    kind: str = SKILL,
) -> Discovery:
    if kind not in _SEARCHES:
        raise InputError("usage", f"no catalogue lists the kind '{kind}'", f"Use {' or '.join(_SEARCHES)}.")
    home, hints = Home.locate(home_folder), []
    if repo:
        from reconciler.dispatch.hints import project_hints

        hints = project_hints(repo)
    try:
        rules = load_rules(state, ref, home, offline=True)
        why = "" if rules.known else "nothing was applied to this home and no desired state is at hand"
    except (ReconcilerError, OSError) as error:
        if state and isinstance(error, InputError):
            raise
        rules, why = Rules.unknown(home), str(error)
    hits, warnings = _SEARCHES[kind](parse(task, hints), rules, top)
    if why:
        searched = "only local skills" if kind == SKILL else "no servers"
        warnings.insert(0, f"there is no catalogue, so {searched} were searched: {why}")
    return Discovery(task, hits, hints, warnings)
