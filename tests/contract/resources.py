"""One resource of each kind: how to declare it, and how to read and overwrite it behind the product's back.

Each has two versions, 1 and 2. Version 9 is what someone else would put there, and None is absence.
"""

import json
import shutil

import pytest
import yaml

from reconciler.hermes.home import Home
from reconciler.hermes.workers import read_workers, write_workers
from reconciler.kinds.registry import KINDS
from reconciler.model.worker import Worker
from tests.support.capabilities import (
    declare_persona,
    declare_plugin,
    declare_server,
    job,
    jobs_of,
    plugin_files,
    servers_of,
    write_jobs,
    write_servers,
)
from tests.support.targets import DECLARATIONS, declare_targets, root_of
from tests.support.world import read_files, skill_md, write_files

THEIRS = 9
SETTING = {"hermes": {"config": [{"key": "level", "description": "How much"}]}}


class Resource:
    name = "alpha"
    is_contested = False  # whether someone else's version is a conflict, and an edit of ours is rescued
    has_versions = False

    def __init__(self, world, kind, target, monkeypatch):
        self.monkeypatch = monkeypatch
        self.world, self.kind, self.target, self.root = world, kind, target, root_of(world, target)
        declare_targets(world, target)

    def declare(self, version):
        """By default it comes with a skill."""
        self.world.local("alpha", metadata=SETTING)
        self.world.declare("skills", "alpha", targets=[self.target])

    def undeclare(self):
        self.world.write("skills", {})

    def action_in(self, result):
        mine = [c for c in result.json["changes"] if (c["target"], c["kind"]) == (self.target, self.kind)]
        assert [change["name"] for change in mine] in ([], [self.name])
        return mine[0]["action"] if mine else None

    def _text(self, path):
        return (self.root / path).read_text() if (self.root / path).exists() else ""

    def _config(self):
        return yaml.safe_load(self._text("config.yaml")) or {}


class Skill(Resource):
    is_contested = has_versions = True

    def declare(self, version):
        shutil.rmtree(self.world.state / "skills", ignore_errors=True)
        write_files(self.world.state / "skills/alpha", self._files(version))
        self.world.declare("skills", "alpha", local="skills/alpha", targets=[self.target])

    def live(self):
        files = read_files(self.root / "skills/alpha")
        whole = [version for version in (1, 2, THEIRS) if files == self._files(version)]
        assert whole or not files, "it is torn"
        return whole[0] if whole else None

    def overwrite(self, version):
        shutil.rmtree(self.root / "skills/alpha", ignore_errors=True)
        write_files(self.root / "skills/alpha", self._files(version) if version else {})

    def _files(self, version):
        return {
            "SKILL.md": skill_md("alpha", f"Level {version}.\n").encode(),
            f"level-{version}.txt": b"%d\n" % version,
        }


class ConfigKey(Resource):
    name = "level"
    is_contested = has_versions = True

    def declare(self, version):
        super().declare(version)
        self.world.declare("skills", "alpha", config={"level": version})

    def live(self):
        return self._config().get("skills", {}).get("config", {}).get("level")

    def overwrite(self, version):
        write_files(self.root, {"config.yaml": yaml.safe_dump({"skills": {"config": {"level": version}}})})


class WorkerDefinition(Resource):
    is_contested = has_versions = True

    def declare(self, version):
        self.world.declare("workers", "alpha", max_turns=version, targets=[self.target])

    def undeclare(self):
        self.world.write("workers", {})

    def live(self):
        worker = read_workers(Home(self.world.home), self._profile).get("alpha")
        return worker and worker.max_turns

    def overwrite(self, version):
        worker = Worker.from_data("alpha", {"max_turns": version, "targets": [self.target]})
        write_workers(Home(self.world.home), {"alpha": worker} if version else {}, self._profile)

    @property
    def _profile(self):
        return DECLARATIONS[self.target].get("profile")


class CuratorPin(Resource):
    def live(self):
        record = json.loads(self._text("skills/.usage.json") or "{}").get("alpha")
        return record and (1 if record.get("pinned") else THEIRS)

    def overwrite(self, version):
        records = {1: {"alpha": {"pinned": True}}, THEIRS: {"alpha": {"created_by": "agent"}}, None: {}}
        write_files(self.root, {"skills/.usage.json": json.dumps(records[version])})


class ManifestLine(Resource):
    LINES = {"alpha:reconciler-managed\n": 1, "alpha:0123abcd\n": THEIRS, "": None}

    def declare(self, version):
        super().declare(version)
        self.world.policy(manifest=True)

    def live(self):
        return self.LINES[self._text("skills/.bundled_manifest")]

    def overwrite(self, version):
        (line,) = (line for line, meaning in self.LINES.items() if meaning == version)
        write_files(self.root, {"skills/.bundled_manifest": line})


class Hook(WorkerDefinition):
    """Its command changes when the product is installed elsewhere, and that makes its two versions."""

    name = "firewall"
    is_contested = False

    def declare(self, version):
        self.monkeypatch.setattr("sys.executable", f"/installation-{version}/python")
        self.world.declare("workers", "alpha", firewall=True, targets=[self.target])

    def live(self):
        commands = [hook["command"] for hook in self._config().get("hooks", {}).get("pre_tool_call", [])]
        ours = [version for version in (1, 2) if any(f"/installation-{version}/" in command for command in commands)]
        assert len(ours) <= 1
        if ours:
            return ours[0]
        return THEIRS if commands else None

    def overwrite(self, version):
        hooks = {"hooks": {"pre_tool_call": [{"command": "/bin/true"}]}} if version else {}
        write_files(self.root, {"config.yaml": yaml.safe_dump(hooks)})


class Plugin(Resource):
    is_contested = has_versions = True

    def declare(self, version):
        declare_plugin(self.world, "alpha", f"LEVEL = {version}\n", targets=[self.target])

    def undeclare(self):
        self.world.write("plugins", {})

    def live(self):
        files = read_files(self.root / "plugins/alpha")
        whole = [version for version in (1, 2, THEIRS) if files == self._files(version)]
        assert whole or not files, "it is torn"
        return whole[0] if whole else None

    def overwrite(self, version):
        shutil.rmtree(self.root / "plugins/alpha", ignore_errors=True)
        write_files(self.root / "plugins/alpha", self._files(version) if version else {})

    def _files(self, version):
        return {path: text.encode() for path, text in plugin_files("alpha", f"LEVEL = {version}\n").items()}


class EnabledPlugin(Plugin):
    is_contested = has_versions = False

    def live(self):
        enabled = self._config().get("plugins", {}).get("enabled", [])
        return 1 if "alpha" in enabled else THEIRS if enabled else None

    def overwrite(self, version):
        write_files(self.root, {"config.yaml": "plugins: {enabled: [theirs]}" if version else ""})


class McpServer(Resource):
    """With no proxy, so that the agent's file shows the version."""

    is_contested = has_versions = True

    def __init__(self, world, kind, target, monkeypatch):
        super().__init__(world, kind, target, monkeypatch)
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(root_of(world, "claude-code")))  # which puts its file inside

    def declare(self, version):
        declare_server(self.world, "alpha", args=[str(version)], proxy=False, targets=[self.target])

    def undeclare(self):
        self.world.write("mcp_servers", {})

    def live(self):
        entry = servers_of(self.world, self.target).get("alpha")
        return entry and int(entry["args"][0])

    def overwrite(self, version):
        hermes = {"tools": {"include": ["add"], "resources": False, "prompts": False}, "enabled": True}
        hermes |= {"sampling": {"enabled": False}, "elicitation": {"enabled": False}}
        others = {
            "claude-code": {"type": "stdio", "env": {}, "alwaysLoad": True},
            "codex": {"enabled_tools": ["add"], "startup_timeout_sec": 60.0},
        }
        entry = {"command": "/opt/server", "args": [str(version)], **others.get(self.target, hermes)}
        write_servers(self.world, self.target, {"alpha": entry} if version else {})


class DeniedTool(McpServer):
    name = "mcp__alpha__wipe"
    is_contested = has_versions = False

    def live(self):
        rules = json.loads(self._text("settings.json") or "{}").get("permissions", {}).get("deny", [])
        return 1 if self.name in rules else THEIRS if rules else None

    def overwrite(self, version):
        write_files(self.root, {"settings.json": json.dumps({"permissions": {"deny": ["Bash"] if version else []}})})


_IDENTITY = ("id", "reconciler_name")


class CronJob(Resource):
    is_contested = has_versions = True

    def declare(self, version):
        write_files(self.world.state, {"level.sh": f"echo {version}\n"})
        keys = {"schedule": f"{version} * * * *", "script": "level.sh", "no_agent": True}
        self.world.declare("cron_jobs", "alpha", **keys, targets=[self.target])

    def undeclare(self):
        self.world.write("cron_jobs", {})

    def live(self):
        stored = jobs_of(self.root).get("alpha")
        version = stored and int(stored["schedule"]["expr"].split()[0])
        assert not stored or self._text(f"scripts/{stored['script']}") == f"echo {version}\n", "it is torn"
        return version

    def overwrite(self, version):
        write_files(self.root, {"scripts/level.sh": f"echo {version}\n"})
        stored = job("alpha", f"{version} * * * *", prompt="", script="level.sh", no_agent=True)
        edited = {key: value for key, value in jobs_of(self.root).get("alpha", {}).items() if key in _IDENTITY}
        write_jobs(self.root, *([stored | edited] if version else []))


class Persona(Resource):
    is_contested = has_versions = True

    def declare(self, version):
        declare_persona(self.world, "alpha", f"Level {version}\n", targets=[self.target])

    def undeclare(self):
        self.world.write("personas", {})

    def live(self):
        return int(text.split()[1]) if (text := self._text("SOUL.md")) else None

    def overwrite(self, version):
        write_files(self.root, {"SOUL.md": f"Level {version}\n" if version else ""})


class Setting(Resource):
    name = "agent.max_turns"
    is_contested = has_versions = True

    def declare(self, version):
        self.world.declare("settings", "alpha", values={self.name: version}, targets=[self.target])

    def undeclare(self):
        self.world.write("settings", {})

    def live(self):
        return self._config().get("agent", {}).get("max_turns")

    def overwrite(self, version):
        write_files(self.root, {"config.yaml": yaml.safe_dump({"agent": {"max_turns": version}})})


RESOURCES = {
    "skill": Skill,
    "config": ConfigKey,
    "worker": WorkerDefinition,
    "pin": CuratorPin,
    "manifest": ManifestLine,
    "hook": Hook,
    "plugin": Plugin,
    "enabled_plugin": EnabledPlugin,
    "mcp_server": McpServer,
    "denied_tool": DeniedTool,
    "cron_job": CronJob,
    "persona": Persona,
    "setting": Setting,
}
NEVER_OWNED = {"profile"}  # it is only ever created, which tests/targets/test_profiles.py covers


def each_resource(condition=lambda _: True):
    """Every kind of the registry on every target that takes it. A kind without a resource here fails."""
    pairs = [
        (kind.about.name, target)
        for kind in KINDS
        if kind.about.name not in NEVER_OWNED and condition(RESOURCES[kind.about.name])
        for target, declaration in DECLARATIONS.items()
        if kind.about.agents is None or declaration.get("agent", target) in kind.about.agents
    ]
    return pytest.mark.parametrize("resource", pairs, ids="@".join, indirect=True)
