"""What the kind asks of each agent: how its configuration spells a server."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from reconciler.model.address import HOME
from reconciler.model.own_command import own_command
from reconciler.model.server import Server
from reconciler.plan.inputs import Obstacle, Reading
from reconciler.plan.target import Rescuer, Target
from reconciler.plan.values import Writing

Entry = dict[str, Any]

CALL_SECONDS = 900  # a first `run` pulls an image before its script's own limit starts

_EMPTY_BY_DEFAULT = ("args", "env", "headers", "env_vars", "http_headers", "env_http_headers")


class Spelling(NamedTuple):
    read: Callable[[Target], Reading]
    """Each entry without the keys that only say the default, which agents add and drop as they save."""
    write: Callable[[Target, Writing, Rescuer], None]
    entry: Callable[[Server], Entry]
    """For a `command` or a `url`, with the agent's own filter."""
    declaration: Callable[[Entry], Entry]
    """The other way: what an entry starts, in our keys."""
    problem: Callable[[Server], str] = lambda _: ""
    """Why it has no entry for this server."""
    obstacle: Callable[[Target], Obstacle | None] = lambda _: None
    """Why the filter of a server with no proxy cannot be written now."""
    directories: Callable[[Target], list[Path]] = lambda _: []
    passes_every_variable: bool = False
    starts_in_project: bool = False
    patience: Entry = {}
    """The keys that let a call of the built-in server take `CALL_SECONDS`."""


def as_started(server: Server, target: Target, spelling: Spelling) -> Server:
    """What the agent itself starts."""
    if not server.proxy:
        return without_proxy(server)
    variables = server.variables
    if server.image and not spelling.passes_every_variable:
        variables = sorted({*variables, "DOCKER_HOST"})
    command, *words = own_command()
    words += ["proxy", server.name, "--home", str(target.home)]
    words += ["--target", target.name] if target.name != HOME else []
    env = {name: f"${{{name}}}" for name in variables}
    return server._replace(command=command, args=tuple(words), env=env, image=None, url=None, headers={}, type=None)


def is_proxied(entry: Any) -> bool:
    match entry:
        case {"args": ["proxy", _, "--home", *_] | ["-P", "-m", "reconciler", "proxy", *_]}:
            return True
    return False


def without_proxy(server: Server) -> Server:
    if server.image is None:
        return server
    variables = [word for name in sorted(server.env) for word in ("--env", name)]
    words = ("run", "--rm", "--interactive", "--cap-drop", "ALL", *variables, server.image, *server.args)
    return server._replace(command="docker", args=words, image=None)


def launch_keys(server: Server) -> Entry:
    """As most agents spell them."""
    return {key: value for key, value in server.launch.items() if key != "type"}


def without_defaults(entries: Mapping[Any, Any], **defaults: Any) -> dict[str, Any]:
    def is_default(key: str, value: Any) -> bool:
        """An empty filter is none: it may allow no tool."""
        return value in (None, defaults.get(key)) or (key in _EMPTY_BY_DEFAULT and not value)

    def tidied(entry: Entry) -> Entry:
        return {key: value for key, value in entry.items() if not is_default(key, value)}

    return {str(name): tidied(e) if isinstance(e, dict) else e for name, e in entries.items() if e is not None}


def texts_of(entry: Entry) -> Entry:
    """Its keys that are spelled as ours, each as text, however a person wrote it."""
    keys: Entry = {key: str(entry[key]) for key in ("command", "url") if entry.get(key)}
    if isinstance(entry.get("args"), list):
        keys["args"] = list(map(str, entry["args"]))
    for key in ("env", "headers"):
        if isinstance(entry.get(key), dict):
            keys[key] = {str(name): str(value) for name, value in entry[key].items()}
    unused = ("command", "args", "env") if "url" in keys else ("headers",)
    return {key: value for key, value in keys.items() if value and key not in unused}
