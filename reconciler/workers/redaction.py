"""Removes keys from everything that is stored or shown, even when a model or a command repeats one."""

import os
import re
from typing import Any

from reconciler.model.worker import Worker

REDACTED = "[redacted]"
_OURS = re.compile(r"API_SERVER_KEY|(HERMES|WORKER|RECONCILE_JUDGE|RECONCILE_LLM)_API_KEY")
_ANYONES = re.compile(r".*((?<!SESSION_)KEY|TOKEN|SECRET|PASSWORD)")


def is_our_key(variable: str, worker: Worker, others: tuple[str, ...]) -> bool:
    """Whether the variable holds one of this program's keys. `others` are the other workers' key variables."""
    return variable in (worker.api_key_env, *others) or bool(_OURS.fullmatch(variable))


def redacted(data: Any, worker: Worker, others: tuple[str, ...] = ()) -> Any:
    """Text, or JSON data, without the secrets of this process's environment."""
    secrets = sorted(_secrets(worker, others), key=len, reverse=True)

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(item) for key, item in value.items()}
        if isinstance(value, list):
            return [clean(item) for item in value]
        if isinstance(value, str):
            for secret in secrets:
                value = value.replace(secret, REDACTED)
        return value

    return clean(data)


def _secrets(worker: Worker, others: tuple[str, ...]) -> set[str]:
    """The values to redact.

    Short values are not redacted, nor is another program's value that is a path or appears in the worker's
    definition. Replacing those would corrupt ordinary text and paths.
    """
    found, declared = set(), repr(worker._replace(verify_command=None))
    for variable, raw in os.environ.items():
        value = raw.strip()
        if is_our_key(variable, worker, others):
            secret = len(value) >= 8
        else:
            public = value.startswith("/") or value in declared
            secret = bool(_ANYONES.fullmatch(variable)) and len(value) >= 16 and not public
        if secret:
            found.add(value)
    return found
