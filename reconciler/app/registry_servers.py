"""The server that INDEX/NAME or INDEX/NAME@VERSION means, where INDEX is an MCP registry."""

from contextlib import closing, suppress
from shlex import quote

from reconciler.desired.state import State
from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.catalogue_files import server_catalogue_file
from reconciler.model.address import MCP_SERVER
from reconciler.model.errors import InputError, ReconcilerError, did_you_mean
from reconciler.model.spec import Desired, Index
from reconciler.model.text import printable
from reconciler.sources.catalogue import kind_in
from reconciler.sources.registry import Sources
from reconciler.sources.source import Proposed as Proposed, ServerSource

_SEARCH = "Find its full name with `reconcile discover --kind mcp_server WORDS...`."


def is_server(identifier: str, desired: Desired) -> bool:
    name, slash, _ = identifier.partition("/")
    index = desired.indexes.get(name)
    return bool(slash) and index is not None and kind_in(index) == MCP_SERVER


def server_from_registry(state: State, sources: Sources, identifier: str) -> Proposed:
    """Asks the registry afresh, and writes nothing."""
    if not is_server(identifier, state.desired):
        remedy = "Write INDEX/NAME, where INDEX has `type: mcp-registry`."
        raise InputError("usage", f"'{printable(identifier)}' names no server of an MCP registry", remedy)
    index_name, _, rest = identifier.partition("/")
    name, at, version = rest.partition("@")
    index = state.desired.indexes[index_name]
    source = sources.of_index(index)
    assert isinstance(source, ServerSource)
    if proposed := source.server(name, version if at else None):
        return proposed
    if at and (latest := _latest_version(source, name)):
        remedy = f"Its latest is {latest}: reconcile add {quote(f'{index_name}/{name}@{latest}')}"
        raise InputError("not_found", f"'{index_name}' has no version {version} of {name}", remedy)
    raise InputError("not_found", f"'{index_name}' has no server '{printable(name)}'", _remedy(name, index))


def _latest_version(source: ServerSource, name: str) -> str | None:
    with suppress(ReconcilerError):
        if latest := source.server(name, None):
            return latest.version
    return None


def _remedy(name: str, index: Index) -> str:
    known = _catalogued_names(index)
    if name in known:
        return "It may have been deleted since the catalogue was pulled. Run `reconcile refresh --confirm`."
    namesakes = [each for each in known if each.partition("/")[2].lower() == name.lower()]
    if len(namesakes) > 1:
        return f"{len(namesakes)} publishers have one of that name. {_SEARCH}"
    if namesakes:
        return f"Did you mean '{namesakes[0]}'?"
    return did_you_mean(name, known, _SEARCH)


def _catalogued_names(index: Index) -> list[str]:
    with suppress(ReconcilerError, OSError):
        if catalogue := Catalogue.open(server_catalogue_file(index)):
            with closing(catalogue):
                return catalogue.names()
    return []
