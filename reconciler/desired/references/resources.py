"""Plugins, MCP servers and cron jobs, and the targets of every kind that only some agents take."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reconciler.desired.convert import KeyPath
from reconciler.desired.references.problems import (
    Problem,
    SkillUser,
    agent_of,
    missing_skills,
    one_of,
    targets_of,
    unknown,
    unknown_groups,
    unknown_targets,
)
from reconciler.kinds.registry import KINDS, value_kind
from reconciler.model.address import HOME, MCP_SERVER, SKILL
from reconciler.model.cron import is_schedule
from reconciler.model.errors import did_you_mean
from reconciler.model.lock import DEFAULT_SOURCE
from reconciler.model.server import BUILTIN_TOOLS, VARIABLE, Server
from reconciler.plan.kind import About
from reconciler.targets.registry import AGENTS

_FORMS = ("command", "image", "url")
_ONLY_WITH = {"args": ("command", "image"), "env": ("command", "image"), "headers": ("url",), "auth": ("url",)}
_OF_THE_BUILTIN = ("builtin", "tools", "env", "groups", "targets", "adopt")


def _placement(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for about in (kind.about for kind in KINDS if kind.about.name not in (SKILL, "worker")):
        for name, entry in data.get(about.section or "", {}).items():
            path = (about.section or "", name)
            yield from unknown_groups(path, entry, given)
            yield from unknown_targets(path, entry, given)
            yield from _unfit_targets(data, about, path, entry)


def _unfit_targets(data: Mapping[str, Any], about: About, path: KeyPath, entry: Mapping[str, Any]) -> Iterator[Problem]:
    """Of the policy's targets, those that do not take the kind are passed over."""
    targets = targets_of(data, entry)
    unfit = [target for target in targets if agent_of(data, target) in AGENTS.keys() - set(about.agents or AGENTS)]
    remedy = f"Give it `targets` whose agent is {' or '.join(about.agents or AGENTS)}."
    if unfit and "targets" in entry:
        yield Problem((*path, "targets"), f"{unfit[0]} takes no {about.section}", remedy)
    elif unfit == targets:
        yield Problem(path, f"none of policy.targets takes {about.section}", remedy)


def _plugins(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    plugins, spellings = data.get("plugins", {}), dict[str, str]()
    for name, plugin in plugins.items():
        path = ("plugins", name)
        yield from one_of(path, "index", "local", given)
        if "index" in plugin:
            yield from unknown((*path, "index"), plugin["index"], "indexes", given)
            index = data.get("indexes", {}).get(plugin["index"], {})
            if "snapshot" in index or index.get("type", DEFAULT_SOURCE) != DEFAULT_SOURCE:
                yield Problem((*path, "index"), "only a Git index has plugins", "Use another index.")
        elif "local" in plugin:
            for key in sorted(plugin.keys() & {"path", "ref"}):
                yield Problem((*path, key), f"a local plugin takes no '{key}'", "Take it out.")
        if (other := spellings.setdefault(name.lower(), name)) != name:
            yield Problem(path, f"it differs from '{other}' only in case", "Keep one of them.")
        if plugin.get("category") in plugins:
            message = f"that would put it inside the plugin '{plugin['category']}'"
            yield Problem((*path, "category"), message, "Choose another category.")


def _servers(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for name, entry in data.get("mcp_servers", {}).items():
        path, server = ("mcp_servers", name), Server.from_data(name, entry)
        if (*path, "builtin") in given:
            yield from _builtin(path, entry)
            continue
        forms = [form for form in _FORMS if (*path, form) in given]
        if len(forms) != 1:
            message = f"it has both '{forms[0]}' and '{forms[1]}'" if forms else "it has no 'command', 'image' or 'url'"
            yield Problem(path, message, "Give it exactly one of the three.")
            continue
        for key in (key for key in _ONLY_WITH if key in entry and forms[0] not in _ONLY_WITH[key]):
            yield Problem((*path, key), f"a server with '{forms[0]}' takes no '{key}'", "Take it out.")
        if server.type and (server.type == "stdio") == (forms[0] == "url"):
            yield Problem((*path, "type"), f"a server with '{forms[0]}' is not {server.type}", "Take it out.")
        yield from _server_keys(path, server)
        yield from _unwritable(data, path, entry)


def _builtin(path: KeyPath, entry: Mapping[str, Any]) -> Iterator[Problem]:
    """Nobody approves it, so no key may change what is started."""
    if entry.get("builtin") is False:
        yield Problem((*path, "builtin"), "it can only be true", "Take it out.")
        return
    for key in (key for key in entry if key not in _OF_THE_BUILTIN):
        yield Problem((*path, key), f"the built-in server takes no '{key}'", "Take it out, or take `builtin` out.")
    for tool in (tool for tool in entry.get("tools", ()) if tool not in BUILTIN_TOOLS):
        remedy = did_you_mean(tool, BUILTIN_TOOLS, f"Its tools are {', '.join(BUILTIN_TOOLS)}.")
        yield Problem((*path, "tools"), f"the built-in server has no tool called {tool!r}", remedy)
    for name, text in entry.get("env", {}).items():
        if text != f"${{{name}}}":
            message = "the built-in server is only passed the agent's own variables"
            yield Problem((*path, "env", name), message, f"Write {name}: ${{{name}}}, and set it for the agent.")


def _server_keys(path: KeyPath, server: Server) -> Iterator[Problem]:
    if server.auth and server.proxy:
        yield Problem((*path, "auth"), "only the agent itself can log in", "Add `proxy: false`.")
    if server.command and " " in server.command and "/" not in server.command.split()[0]:
        yield Problem((*path, "command"), "it is started without a shell", "Move all but its first word to `args`.")
    for key, value in server.launch.items():
        texts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
        if any(re.search(r"\$\{|\x00", VARIABLE.sub("", text)) for text in texts):
            yield Problem((*path, key), "it has a ${ that names no variable, or a NUL", "Write just ${NAME}.")
        for text in value.values() if isinstance(value, dict) else ():
            if bare := re.fullmatch(r"(?:\w+ )?\$([A-Z_][A-Z0-9_]*)", text):
                yield Problem((*path, key), f"${bare[1]} would be passed on as it stands", f"Write ${{{bare[1]}}}.")


def _unwritable(data: Mapping[str, Any], path: KeyPath, entry: Mapping[str, Any]) -> Iterator[Problem]:
    for agent in sorted({agent_of(data, target) for target in targets_of(data, entry)}):
        if why := value_kind(MCP_SERVER).unwritable(entry, agent):
            yield Problem((*path, "proxy"), why, "Change that, leave the proxy on, or give it other `targets`.")


def _cron_jobs(data: Mapping[str, Any], given: Collection[KeyPath]) -> Iterator[Problem]:
    for name, job in data.get("cron_jobs", {}).items():
        path = ("cron_jobs", name)
        if "schedule" in job and not is_schedule(job["schedule"]):
            remedy = 'Write five cron fields, as in "0 9 * * 1-5", or an interval, as in `every 30m`.'
            yield Problem((*path, "schedule"), f"{job['schedule']!r} is no schedule that recurs", remedy)
        if job.get("no_agent") and (*path, "script") not in given:
            yield Problem((*path, "no_agent"), "with no agent, only a script can run", "Add `script`.")
        elif not any((*path, key) in given for key in ("prompt", "skills", "script")):
            yield Problem(path, "it has nothing to do", "Add a `prompt`.")
        targets = [target for target in targets_of(data, job) if agent_of(data, target) == HOME]
        user = SkillUser("cron job", path, job.get("skills", ()), job.get("groups", ()), targets)
        yield from missing_skills(data, user, given)


CHECKS = (_placement, _plugins, _servers, _cron_jobs)
