"""A task's brief: the worker's definition as the task began, narrowed by the request."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from reconciler.hermes.home import Home
from reconciler.model.errors import InputError
from reconciler.model.worker import PRESETS, Worker
from reconciler.workers.request import TaskRequest
from reconciler.workers.roots import scope_for, widening
from reconciler.workers.scope import Scope

LONGEST_ID = 256
LONGEST_TIMEOUT = 7 * 24 * 3600


class Precedent(NamedTuple):
    """The worker's previous goal."""

    goal: str = ""
    result: str = ""
    artifacts: tuple[str, ...] = ()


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

    @property
    def remembers(self) -> bool:
        """Whether Hermes shows a turn the earlier ones."""
        return self.conversation is not None and not self.worker.execution_required

    @property
    def only_reads(self) -> bool:
        return not (self.scope.write_roots or self.verify_commands or self.worker.auto_revert)


def brief_for(
    home: Home, worker: Worker, request: TaskRequest, conversation: str | None, precedent: Precedent
) -> Brief:
    check_worker(worker)
    session_key = None if conversation is None else request.session_key or worker.session_key
    if conversation is not None and session_key is not None:
        _check_identity(conversation, session_key)
    max_turns = request.max_turns or worker.max_turns
    if max_turns > worker.max_turns:
        raise widening(f"max_turns {max_turns}", [str(worker.max_turns)])
    scope = scope_for(home, worker, request, precedent.artifacts)
    commands = dict.fromkeys(filter(None, (worker.verify_command, request.verify_command)))
    return Brief(
        worker=worker,
        request=request,
        scope=scope,
        toolsets=_toolsets(worker, request),
        conversation=conversation,
        session_key=session_key,
        max_turns=max_turns,
        timeout=min(request.timeout or worker.timeout, LONGEST_TIMEOUT),
        verify_commands=tuple(commands),
        precedent=precedent._replace(artifacts=()) if conversation else Precedent(),
    )


def check_worker(worker: Worker) -> None:
    """Refuse a definition that could run no task."""
    _check_identity(worker.conversation, worker.session_key)
    if worker.firewall and worker.persistent_transport == "responses":
        message = f"worker '{worker.id}' has a firewall, which cannot recognise a `responses` conversation"
        raise InputError("bad_worker", message, "Use `persistent_transport: session`.")


def new_conversation(base: str) -> str:
    suffix = datetime.now(UTC).strftime("-%Y%m%dT%H%M%S.%fZ")
    return base[: LONGEST_ID - len(suffix)] + suffix


def _check_identity(conversation: str, session_key: str) -> None:
    for what, name in (("conversation", conversation), ("session key", session_key)):
        if not (name.isascii() and name.isprintable() and name == name.strip() and len(name) <= LONGEST_ID):
            remedy = f"Use up to {LONGEST_ID} printable ASCII characters, with no space at either end."
            raise InputError("bad_identity", f"no HTTP header can carry the {what} '{name}'", remedy)
    if re.search(r"[/\\]|\.\.|^[A-Za-z]:", conversation):
        remedy = "Leave out /, \\ and .., and do not start with one letter and a colon."
        raise InputError("bad_identity", f"Hermes refuses the conversation name '{conversation}'", remedy)


def _toolsets(worker: Worker, request: TaskRequest) -> tuple[str, ...]:
    wanted = PRESETS[request.preset] if request.preset else worker.toolsets
    if request.toolsets is not None:
        wanted = request.toolsets
    for toolset in wanted:
        if toolset not in worker.toolsets:
            raise widening(f"the toolset '{toolset}'", worker.toolsets)
    return wanted
