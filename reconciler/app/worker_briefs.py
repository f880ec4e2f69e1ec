"""What a task is told and allowed, from the worker's definition, the policy and the worker's earlier tasks."""

from reconciler.app.worker_skills import with_skills
from reconciler.app.workers import require_ad_hoc_policy
from reconciler.host.inventory import read_inventory
from reconciler.model.address import HOME, SKILL
from reconciler.model.errors import InputError, RefusedError
from reconciler.model.worker import Worker
from reconciler.workers.brief import Brief, brief_for, new_conversation
from reconciler.workers.journal import Journal
from reconciler.workers.packet import packet
from reconciler.workers.request import TaskRequest
from reconciler.workers.roster import UnknownError, member, members
from reconciler.workers.store import TaskStore
from reconciler.workers.task import Task, TaskOutcome


def runnable(store: TaskStore, worker_id: str) -> Worker:
    worker, source = member(store, worker_id)
    if source == "removed":
        remedy = "Declare it again; its history and its conversation are kept."
        raise UnknownError("unknown_worker", f"worker '{worker_id}' is no longer declared", remedy)
    if source == "ad_hoc":
        require_ad_hoc_policy(store.home, f"the ad hoc worker '{worker_id}'")
    return worker


def _require_allowed_verify(store: TaskStore, worker: Worker, request: TaskRequest) -> None:
    if request.verify_command not in (None, worker.verify_command):
        require_ad_hoc_policy(store.home, "a verify command that Git does not declare")


def new_brief(store: TaskStore, worker: Worker, request: TaskRequest, conversation: str | None = None) -> Brief:
    _require_allowed_verify(store, worker, request)
    conversation = conversation or _conversation(store, worker, request)
    brief = brief_for(store.home, worker, request, conversation, store.precedent(worker.id))
    brief = with_skills(store.home, brief)
    packet(brief)  # raises if the packet is too long
    return brief._replace(key_variables=_key_variables(store))


def _key_variables(store: TaskStore) -> tuple[str, ...]:
    return tuple(sorted({worker.api_key_env for worker, _ in members(store).values()}))


def _conversation(store: TaskStore, worker: Worker, request: TaskRequest) -> str | None:
    if request.stateless:
        return None
    if request.conversation_new:
        return new_conversation(request.conversation or worker.conversation)
    name = request.conversation or store.conversation(worker)
    if request.conversation and name != worker.conversation:
        users = store.workers_in(name)
        for other, _ in members(store).values():
            if other.id != worker.id and (other.id in users or other.conversation == name):
                message = f"the conversation '{name}' belongs to worker '{other.id}'"
                raise InputError("widens_rights", message, "Choose another name.")
    return name


def renewed(store: TaskStore, outcome: TaskOutcome) -> Task:
    task, old = outcome.task, outcome.task.brief
    worker = runnable(store, old.worker.id)
    _require_allowed_verify(store, worker, old.request)
    brief = old
    if worker != old.worker:
        brief = brief_for(store.home, worker, old.request, old.conversation, store.precedent(worker.id))
    moved = outcome.turns and brief.scope.watched != old.scope.watched
    # A turn that was left running would run a second time if it were requested with another model or lane.
    rerouted = any(turn.open for turn in outcome.turns) and _route(worker) != _route(old.worker)
    if moved or rerouted:
        message = f"the {'workspace' if moved else 'model or lane'} has changed since task {task.id}"
        raise RefusedError("not_resumable", message, "Start a new task.")
    brief = with_skills(store.home, brief)._replace(key_variables=_key_variables(store))
    return task._replace(
        brief=brief, budget=len(outcome.answered) + brief.max_turns, tokens_before=outcome.usage.total_tokens
    )


def _route(worker: Worker) -> tuple[object, ...]:
    return worker.model, worker.persistent_transport, worker.execution_required


def begin(journal: Journal) -> None:
    """What is due once a new task has its worker."""
    store, brief = journal.store, journal.task.brief
    worker, request = brief.worker, brief.request
    if brief.conversation and request.conversation_new and not request.conversation:
        store.set_conversation(worker, brief.conversation)
    inventory = read_inventory(store.home.store)
    installed = inventory.trees_on(worker.target if worker.target in inventory.targets else HOME, SKILL)
    if missing := sorted(set(worker.skills) - installed.keys()):
        journal.warn(f"these skills of the worker are not installed: {', '.join(missing)}")


def begin_after_waiting(journal: Journal) -> None:
    """While a task waited, its worker's rights, conversation and previous goal may all have changed."""
    store, old = journal.store, journal.task.brief
    request = old.request
    if request.workspace and not old.worker.workspace:  # a relative one was meant from the caller's directory
        request = request._replace(workspace=old.scope.workspace)
    named = old.conversation if request.conversation_new else None
    brief = new_brief(store, runnable(store, old.worker.id), request, named)
    journal.update(brief=brief, budget=brief.max_turns)
    begin(journal)
