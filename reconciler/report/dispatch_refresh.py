"""What `refresh` pulled or would pull, as text and as JSON."""

from collections.abc import Iterator
from shlex import quote
from typing import Any

from reconciler.app.refresh import Moved, Pull, Refresh
from reconciler.dispatch.holdings import AD_HOC_FORBIDDEN
from reconciler.model.address import MCP_SERVER
from reconciler.model.text import count, some
from reconciler.report.errors import fault_lines
from reconciler.report.lines import Line, column_width
from reconciler.sources.catalogue import kind_in


def refresh_data(refresh: Refresh) -> dict[str, Any]:
    return {
        "action": "refresh",
        "dry_run": refresh.dry_run,
        "pulled": any(pull.status == "pulled" for pull in refresh.pulls),
        "degraded": refresh.degraded,
        "allowlist": [pull.of.name for pull in refresh.pulls],
        "planned_indexes": [
            {
                "index": pull.of.name,
                "repo": pull.of.url,
                "status": pull.status,
                "entries": pull.entries,
                "cached_files": [str(pull.file)] if pull.file else [],
                "error": str(pull.fault) if pull.fault else None,
                **_registry_data(pull),
            }
            for pull in refresh.pulls
        ],
        "vaulted_update_candidates": [_moved_data(moved) for pull in refresh.pulls for moved in pull.moved],
        "model": refresh.model.model,
        "words_alone": refresh.model.why_words_alone or None,
        "model_error": str(refresh.model.fault) if refresh.model.fault else None,
        "note": _note(refresh),
    }


def _registry_data(pull: Pull) -> dict[str, Any]:
    return {"kind": MCP_SERVER, "passed_over": list(pull.passed_over)} if kind_in(pull.of) == MCP_SERVER else {}


def _moved_data(moved: Moved) -> dict[str, Any]:
    return {
        "name": moved.holding.record.name,
        "index": moved.holding.index_name,
        "ad_hoc": moved.holding.ad_hoc is not None,
        "digest": moved.holding.record.digest,
        "upstream_digest": moved.digest,
        "reason": moved.reason or "changed upstream",
        "command": _command(moved),
    }


def refresh_lines(refresh: Refresh) -> Iterator[Line]:
    width = column_width(pull.of.name for pull in refresh.pulls)
    for pull in refresh.pulls:
        text = f"{pull.status:8}  {pull.of.name:{width}}  {pull.of.url or pull.of.snapshot} ({_size(pull)})"
        yield Line(text, "bad" if pull.fault else "plain")
        yield from fault_lines([pull.fault] if pull.fault else ())
        if pull.passed_over:
            yield Line(f"{'':10}Passed over {some(pull.passed_over)}", "quiet")
    for moved in (moved for pull in refresh.pulls for moved in pull.moved):
        name = moved.holding.record.name
        route = "It meets the gate again with" if moved.holding.ad_hoc else "Open a pull request after"
        text = f"{name}: {moved.reason}" if moved.reason else f"{name} changed upstream. {route}: {_command(moved)}"
        yield Line(text, "change")
    yield from _model_lines(refresh)
    yield Line(_note(refresh))


def _model_lines(refresh: Refresh) -> Iterator[Line]:
    model = refresh.model
    if model.fault and model.degraded:
        yield from fault_lines([model.fault])
    elif model.fault:
        yield Line(f"warning: {model.fault}", "warning")
        yield Line(f"  {model.fault.remedy}")
    if model.model:
        news = f", which embedded {count(model.embedded, 'skill')}" if model.embedded else ""
        yield Line(f"Searches {'would ' if refresh.dry_run else ''}use the model {model.model}{news}.", "quiet")
    elif model.why_words_alone:
        yield Line(f"Searches go by words alone: {model.why_words_alone}.", "quiet")


def _size(pull: Pull) -> str:
    if pull.status == "left":
        return "not searched here"
    noun = "server" if kind_in(pull.of) == MCP_SERVER else "skill"
    return count(pull.entries, noun) if pull.file or not pull.of.url else "no catalogue"


def _command(moved: Moved) -> str | None:
    name = moved.holding.record.name
    if moved.digest is None:
        return None
    return (
        f"reconcile vet --name {quote(f'{moved.holding.index_name}/{name}')}"
        if moved.holding.ad_hoc
        else f"reconcile update {quote(name)}"
    )


def _note(refresh: Refresh) -> str:
    left = [pull.of.name for pull in refresh.pulls if pull.status == "left"]
    if not left:
        return _summary(refresh)
    return (
        f"Left {some(left)}, neither pulled nor checked for changes: {AD_HOC_FORBIDDEN}, "
        "so this host searches no index. To pull all the same, name a checkout of the state with --state."
    )


def _summary(refresh: Refresh) -> str:
    if refresh.dry_run:
        return "Nothing was pulled or written. Pull with `reconcile refresh --confirm`."
    pulled = count(sum(pull.status == "pulled" for pull in refresh.pulls), "index", "indexes")
    failed = [pull.of.name for pull in refresh.pulls if pull.status == "failed"]
    return f"Pulled {pulled}. Failed, and left as before: {some(failed)}." if failed else f"Pulled {pulled}."
