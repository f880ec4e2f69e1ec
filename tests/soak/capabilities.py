"""The plugins, servers, cron jobs, personas and settings of a site: as they are declared, and as the agents have them.

Each goes by its full name, and has a version, which is a number that its content shows.
"""

import json
import re
import shutil

from tests.support.capabilities import config_of, jobs_of, pin_server, plugin_files, servers_of, text_of
from tests.support.world import read_files, write_files

HERMES_TARGETS = ["hermes", "research"]
SECTIONS = {
    "plugin/tracker": "plugins",
    "mcp_server/files": "mcp_servers",
    "cron_job/standup": "cron_jobs",
    "persona/ops": "personas",
    "setting/agent.max_turns": "settings",
}
_DENIED = "mcp__files__wipe"


class Capabilities:
    def __init__(self, world, roots):
        self._world, self._roots = world, roots
        self.declared = {}  # the version and the targets of each

    def declare(self, name, version, chance):
        """The caller approves it."""
        kind, _, bare = name.partition("/")
        choices = [*HERMES_TARGETS, "claude-code", "codex"] if kind == "mcp_server" else HERMES_TARGETS
        targets, state = chance.sample(choices, chance.randint(1, len(choices))), self._world.state
        entry = {
            "plugin": {"local": "plugin"},
            "mcp_server": {"command": "/opt/server", "args": [str(version)], "tools": ["add"], "proxy": False},
            "cron_job": {"schedule": f"every {version}m", "script": "level.sh", "no_agent": True},
            "persona": {"local": "persona.md"},
            "setting": {"values": {bare: version}},
        }[kind] | {"targets": targets}
        self._world.write(SECTIONS[name], {bare: entry})
        self.declared[name] = version, targets
        if kind == "plugin":
            shutil.rmtree(state / "plugin", ignore_errors=True)
            write_files(state / "plugin", _plugin(version))
        elif kind == "mcp_server":
            pin_server(self._world, bare, entry)
        elif "local" in entry or "script" in entry:
            write_files(state, {entry.get("local") or entry["script"]: f"echo {version}\n"})

    def undeclare(self, name):
        self._world.write(SECTIONS[name], {})
        self.declared.pop(name, None)

    def wanted(self):
        state = {}
        for name, (version, targets) in self.declared.items():
            for target in targets:
                state[target, *name.split("/")] = version
                if name.startswith("plugin/"):
                    state[target, "enabled_plugin", "tracker"] = True
                if target == "claude-code":
                    state[target, "denied_tool", _DENIED] = True
        return state

    def live(self):
        state = {}
        for target in (*HERMES_TARGETS, "claude-code", "codex"):
            for name, entry in servers_of(self._world, target).items():
                state[target, "mcp_server", name] = int(entry["args"][0])
        for target in HERMES_TARGETS:
            state |= {(target, kind, name): value for kind, name, value in _of_hermes(self._roots[target])}
        settings = json.loads(text_of(self._roots["claude-code"] / "settings.json") or "{}")
        state |= {
            ("claude-code", "denied_tool", rule): True for rule in settings.get("permissions", {}).get("deny", ())
        }
        is_filtered = ("claude-code", "denied_tool", _DENIED) in state
        assert is_filtered or ("claude-code", "mcp_server", "files") not in state, "a server has no filter"
        return state


def _plugin(version):
    return plugin_files("tracker", f"LEVEL = {version}\n") | {f"v{version}.txt": "One more file.\n"}


def _of_hermes(root):
    config = config_of(root)
    files = {path: data.decode() for path, data in read_files(root / "plugins/tracker").items()}
    if files := {path: text for path, text in files.items() if not path.startswith("note_")}:
        version = int(re.search(r"LEVEL = (\d+)", files["__init__.py"])[1])
        assert files == _plugin(version), "the plugin is torn"
        yield "plugin", "tracker", version
    yield from (("enabled_plugin", key, True) for key in config.get("plugins", {}).get("enabled", ()))
    for name, job in jobs_of(root).items():
        assert text_of(root / "scripts" / job["script"]) == f"echo {job['schedule']['minutes']}\n", "the job is torn"
        yield "cron_job", name, job["schedule"]["minutes"]
    if text := text_of(root / "SOUL.md"):
        yield "persona", "ops", int(text.split()[1]) if len(text.split()) == 2 else text
    if "max_turns" in config.get("agent", {}):
        yield "setting", "agent.max_turns", config["agent"]["max_turns"]
