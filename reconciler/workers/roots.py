"""Computes a task's scope from its worker's rights and its request. A request can only narrow those rights."""

import os
from collections.abc import Iterable

from reconciler.hermes.home import Home
from reconciler.model.errors import InputError
from reconciler.model.worker import Worker
from reconciler.workers.request import SEARCH_POLICIES, TaskRequest
from reconciler.workers.scope import Scope, common, within, within_any


def widening(what: str, allowed: Iterable[str]) -> InputError:
    remedy = f"The worker allows: {', '.join(allowed) or 'none'}. To allow more, change its definition."
    return InputError("widens_rights", f"a task cannot widen its worker's rights: {what}", remedy)


def scope_for(home: Home, worker: Worker, request: TaskRequest, artifacts: tuple[str, ...]) -> Scope:
    """The task's scope. `artifacts` are the files that the previous goal produced."""
    watched, workspace = _workspaces(home, worker, request)
    write_roots, read_roots = _rights(worker, request, watched, workspace)
    if workspace and workspace != watched:
        write_roots, read_roots = common(write_roots, (workspace,)), common(read_roots, (workspace,))
    policy = _search_policy(worker, request)
    if policy == "artifact_only":
        if common(read_roots + write_roots, artifacts):
            write_roots, read_roots = common(write_roots, artifacts), common(read_roots, artifacts)
        elif worker.search_policy == "artifact_only" and request.mode != "persistent_worker_verify":
            policy = "read_roots"  # otherwise such a worker could never have a first goal
        else:
            message = f"no earlier goal of worker '{worker.id}' left a file within this task's roots"
            raise InputError("no_artifacts", message, "Use another mode and search policy.")
    denied = _denied(home, worker, watched, write_roots)
    scope = Scope(watched, workspace, write_roots, read_roots, denied, policy)
    for root in _roots(request.write_roots or (), workspace):
        if scope.denies(root):
            raise widening(f"the write root {root}", [f"all its write roots but {', '.join(denied)}"])
    return scope


def _rights(
    worker: Worker, request: TaskRequest, watched: str | None, workspace: str | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The write roots and the read roots.

    A write root that is named explicitly may also be read. The default write root may not: it is the whole
    workspace, so it would make the read roots meaningless.
    """
    whole = (watched,) if watched else ()
    writable = whole if worker.write_roots is None else _roots(worker.write_roots, watched)
    read_roots = whole if worker.read_roots is None else _roots(worker.read_roots, watched)
    readable = read_roots + (writable if worker.write_roots else ())
    write_roots = _narrowed("write root", request.write_roots, writable, workspace)
    if request.preset == "repo-read":
        write_roots = ()
    elif request.preset == "repo-edit" and worker.write_roots == ():
        raise widening("the preset repo-edit", ["no writing"])
    if request.read_roots is not None:
        read_roots = _narrowed("read root", request.read_roots, readable, workspace)
    if worker.write_roots or request.write_roots:
        read_roots += tuple(root for root in common(write_roots, readable) if not within_any(root, read_roots))
    return write_roots, read_roots


def _workspaces(home: Home, worker: Worker, request: TaskRequest) -> tuple[str | None, str | None]:
    if worker.workspace is None and request.workspace is not None and worker.firewall:
        raise widening("a firewalled worker without a workspace cannot be given one", ())
    named = worker.workspace or request.workspace
    if named is None:
        return None, None
    if worker.workspace and not os.path.isabs(os.path.expanduser(named)):
        message = f"the workspace of worker '{worker.id}' is a relative path: {named}"
        raise InputError("bad_workspace", message, "Start it with / or ~.")
    watched = workspace = os.path.realpath(os.path.expanduser(named))
    if worker.workspace and request.workspace:
        workspace = os.path.realpath(os.path.join(watched, os.path.expanduser(request.workspace)))
        if not within(workspace, watched):
            raise widening(f"the workspace {workspace}", [watched])
    if not os.path.isdir(workspace):
        raise InputError("bad_workspace", f"the workspace {workspace} is not a directory", "Create it.")
    if watched == os.path.realpath(home.root) or within(watched, os.path.realpath(home.ours)):
        message = f"the workspace {watched} is where Hermes or the reconciler keeps its own state"
        raise InputError("bad_workspace", message, "Give the worker a directory of its own.")
    return watched, workspace


def _roots(named: Iterable[str], workspace: str | None) -> tuple[str, ...]:
    return tuple(_root(root, workspace) for root in named)


def _root(root: str, workspace: str | None) -> str:
    expanded = os.path.expanduser(root)
    if workspace is None and not os.path.isabs(expanded):
        raise InputError("bad_root", f"the root '{root}' is relative to no workspace", "Give a workspace.")
    joined = os.path.join(workspace or "/", expanded)
    literal, real = os.path.normpath(joined), os.path.realpath(joined)
    inside = workspace is not None and within(literal, workspace)
    if not inside and not os.path.isabs(expanded):
        raise InputError("bad_root", f"the root '{root}' leaves the workspace", "Name a path inside it.")
    if inside and real != literal:  # otherwise one task could redirect the next task's root with a link
        message = f"the root '{root}' passes through a link, to {real}"
        raise InputError("bad_root", message, "Name the real path, or remove the link.")
    return real


def _narrowed(
    what: str, wanted: tuple[str, ...] | None, allowed: tuple[str, ...], workspace: str | None
) -> tuple[str, ...]:
    roots = allowed if wanted is None else _roots(wanted, workspace)
    for root in roots:
        if not within_any(root, allowed):
            raise widening(f"the {what} {root}", allowed)
    return roots


def _denied(home: Home, worker: Worker, watched: str | None, writable: tuple[str, ...]) -> tuple[str, ...]:
    paths = [os.path.join(watched or "/", os.path.expanduser(root)) for root in worker.deny_write_roots]
    denied = [form(path) for path in paths for form in (os.path.normpath, os.path.realpath)]
    hermes = os.path.realpath(home.root)
    if within_any(hermes, writable):  # otherwise the worker could rewrite its own rules
        denied.append(hermes)
    return tuple(dict.fromkeys(denied))


def _search_policy(worker: Worker, request: TaskRequest) -> str:
    if request.mode == "persistent_worker_verify":
        return "artifact_only"
    allowed = SEARCH_POLICIES[SEARCH_POLICIES.index(worker.search_policy) :]
    policy = request.search_policy or worker.search_policy
    if policy not in allowed:
        raise widening(f"search_policy {policy}", allowed)
    return policy
