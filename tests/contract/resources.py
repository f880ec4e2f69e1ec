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


RESOURCES = {
    "skill": Skill,
    "config": ConfigKey,
    "worker": WorkerDefinition,
    "pin": CuratorPin,
    "manifest": ManifestLine,
    "hook": Hook,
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
