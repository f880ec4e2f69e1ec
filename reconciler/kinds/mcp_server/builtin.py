"""The entry that starts this program's own server, `reconcile mcp`."""

import os
from typing import Any

from reconciler.kinds.mcp_server.spelling import Entry, Spelling
from reconciler.model.address import HOME
from reconciler.model.own_command import own_command
from reconciler.model.server import WORKER_TOOLS, Server
from reconciler.plan.target import Target

# By name alone, so that the entry is the same whoever applies it, and holds no secret.
_PASSED_ON = (
    *("DOCKER_HOST", "DOCKER_CERT_PATH", "DOCKER_TLS_VERIFY", "XDG_CACHE_HOME"),
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"),
    *("SSL_CERT_FILE", "SSH_AUTH_SOCK", "HF_ENDPOINT", "RECONCILE_EMBEDDING_MODEL"),
    *("RECONCILE_LLM_BASE_URL", "RECONCILE_LLM_MODEL", "RECONCILE_LLM_API_KEY"),
)
_FOR_WORKERS = (
    *("API_SERVER_KEY", "HERMES_API_KEY", "HERMES_MANAGED_DIR"),
    *("RECONCILE_JUDGE_BASE_URL", "RECONCILE_JUDGE_MODEL", "RECONCILE_JUDGE_API_KEY"),
)


def builtin_entry(server: Server, target: Target, spelling: Spelling) -> Entry:
    command, *words = own_command()
    tools = tuple(sorted(server.tools))
    words += ["mcp", "--home", str(target.home), "--entry", server.name]
    words += ["--target", target.name] if target.name != HOME else []
    words += [f"--tool={tool}" for tool in tools]
    words += ["--project", "."] if spelling.starts_in_project else []
    variables = {*server.variables, *(() if spelling.passes_every_variable else _passed_on(tools))}
    env = {name: f"${{{name}}}" for name in sorted(variables)}
    started = Server(server.name, tools, command, args=tuple(words), env=env)
    return spelling.entry(started) | spelling.patience


def _passed_on(tools: tuple[str, ...]) -> tuple[str, ...]:
    return _PASSED_ON + (_FOR_WORKERS if any(tool in WORKER_TOOLS for tool in tools) else ())


def starts_builtin(entry: Any) -> bool:
    """Whether an apply wrote it or a person did."""
    match entry:
        case {"command": str(command), "args": ["mcp", *_]}:
            return os.path.basename(command) == "reconcile"
        case {"args": ["-P", "-m", "reconciler", "mcp", *_] | ["-m", "reconciler", "mcp", *_]}:
            return True
    return False
