"""A task's brief: the worker's definition as the task began, narrowed by the request."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.errors import Fault, InputError
from reconciler.model.worker import LONGEST_ID, PRESETS, Worker
from reconciler.storage.codec import encoded
from reconciler.workers.redaction import redacted
from reconciler.workers.request import TaskRequest
from reconciler.workers.roots import scope_for, widening
from reconciler.workers.scope import Scope

LONGEST_TIMEOUT = 7 * 24 * 3600


class Precedent(NamedTuple):
    """The worker's previous goal."""

    goal: str = ""
    result: str = ""
    artifacts: tuple[str, ...] = ()


class BriefedSkills(NamedTuple):
    text: str = ""  # of the skills that the task names
    folders: tuple[str, ...] = ()  # the read roots that the scope has only for their sake
    settings: Mapping[str, Mapping[str, str]] = {}  # of the worker's own skills, by skill


class Brief(NamedTuple):
    worker: Worker
    request: TaskRequest
    scope: Scope
    toolsets: tuple[str, ...]
    conversation: str | None  # None when stateless
    session_key: str | None
    max_turns: int
    timeout: int
    verify_commands: tuple[str, ...]
    precedent: Precedent
    # the key variables of all the host's workers, since one process may have them all
    key_variables: tuple[str, ...] = ()
    skills: BriefedSkills = BriefedSkills()

    def redacted(self, data: Any) -> Any:
        return redacted(data, self.worker, self.key_variables)

    @property
    def remembers(self) -> bool:
        """Whether Hermes includes the earlier turns in each new one."""
        return self.conversation is not None and not self.worker.execution_required

    @property
    def only_reads(self) -> bool:
        return not (self.scope.write_roots or self.verify_commands or self.worker.auto_revert)


def brief_for(
    home: Home, worker: Worker, request: TaskRequest, conversation: str | None, precedent: Precedent
) -> Brief:
    session_key = request.session_key or worker.session_key
    check_worker(worker._replace(conversation=conversation or worker.conversation, session_key=session_key))
    max_turns = request.max_turns or worker.max_turns
    if max_turns > worker.max_turns:
        raise widening(f"max_turns {max_turns}", [str(worker.max_turns)])
    scope = scope_for(home, worker, request, precedent.artifacts)
    # once redacted for storage, the scope would name the wrong paths
    if redacted(encoded(scope), worker) != encoded(scope):
        message = "a path of this task's scope holds the value of a secret variable"
        raise InputError("bad_root", message, "Unset the KEY, TOKEN, SECRET or PASSWORD variable that has it.")
    commands = dict.fromkeys(filter(None, (worker.verify_command, request.verify_command)))
    return Brief(
        worker=worker,
        request=request,
        scope=scope,
        toolsets=_toolsets(worker, request),
        conversation=conversation,
        session_key=conversation and session_key,
        max_turns=max_turns,
        timeout=min(request.timeout or worker.timeout, LONGEST_TIMEOUT),
        verify_commands=tuple(commands),
        precedent=precedent._replace(artifacts=()) if conversation else Precedent(),
    )


def check_worker(worker: Worker) -> None:
    if faults := [Fault("bad_worker", message, remedy) for _, message, remedy in worker.problems()]:
        raise InputError.of(faults)


def new_conversation(base: str) -> str:
    suffix = datetime.now(UTC).strftime("-%Y%m%dT%H%M%S.%fZ")
    return base[: LONGEST_ID - len(suffix)] + suffix


def _toolsets(worker: Worker, request: TaskRequest) -> tuple[str, ...]:
    wanted = PRESETS[request.preset] if request.preset else worker.toolsets
    if request.toolsets is not None:
        wanted = request.toolsets
    for toolset in wanted:
        if toolset not in worker.toolsets:
            raise widening(f"the toolset '{toolset}'", worker.toolsets)
    return wanted
