"""`discover`: the skills or MCP servers that suit a task. Offline, and it writes only to the cache."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from reconciler.app.dispatch_rules import load_rules
from reconciler.dispatch.finding.hits import Hit
from reconciler.dispatch.finding.query import parse
from reconciler.dispatch.finding.search import search, search_servers
from reconciler.dispatch.rules import Rules
from reconciler.hermes.home import Home
from reconciler.model.address import MCP_SERVER, SKILL
from reconciler.model.errors import InputError, ReconcilerError

DEFAULT_TOP = 5
_SEARCHES = {SKILL: search, MCP_SERVER: search_servers}


class Discovery(NamedTuple):
    task: str
    hits: Sequence[Hit]  # the sure matches
    hints: Sequence[str]
    warnings: Sequence[str]
    related: Sequence[Hit] = ()  # weaker ones, which fill `top`
    model: str | None = None  # the embedding model that took part
    why_words_alone: str = ""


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
        from reconciler.dispatch.finding.hints import project_hints

        hints = project_hints(repo)
    try:
        rules = load_rules(state, ref, home, offline=True)
        why = "" if rules.known else "nothing was applied to this home and no desired state is at hand"
    except (ReconcilerError, OSError) as error:
        if state and isinstance(error, InputError):
            raise
        rules, why = Rules.unknown(home), str(error)
    found = _SEARCHES[kind](parse(task, hints), rules, top)
    warnings = list(found.warnings)
    if why:
        searched = "only local skills" if kind == SKILL else "no servers"
        warnings.insert(0, f"there is no catalogue, so {searched} were searched: {why}")
    return Discovery(
        task=task,
        hits=found.sure,
        hints=hints,
        warnings=warnings,
        related=found.related,
        model=found.meaning.model,
        why_words_alone=found.meaning.why_not,
    )
