"""A host with every target, its desired state and an upstream, all changing at random; and what it should hold."""

import itertools
import json
import os
import shutil
from typing import NamedTuple
from unittest import mock

import yaml

from reconciler.hermes.home import Home
from reconciler.hermes.workers import read_workers
from reconciler.model.errors import ReconcilerError
from tests.soak.capabilities import HERMES_TARGETS, SECTIONS, Capabilities
from tests.support.targets import DECLARATIONS, declare_targets, root_of
from tests.support.world import FAIL_TEXT, Upstream, World, cli, git, read_files, skill_md, write_files

INDEXED, LOCAL = ["alpha", "beta"], ["gamma", "delta"]
HARMFUL, UNMANAGED = "harmful", "stray"


class Declared(NamedTuple):
    files: dict
    targets: list
    category: str | None
    level: int


class Site:
    def __init__(self, root, chance, *, pulled):
        self.world, self.chance, self.numbers = World(root), chance, itertools.count(1)
        self.roots = {target: root_of(self.world, target) for target in DECLARATIONS}
        self.remote = Upstream(root / "fleet", "https://git.example/team/fleet") if pulled else None
        self.world.state = root / "fleet/desired-state"
        self.world.state.parent.mkdir(exist_ok=True)
        self.upstream = self.world.upstream()
        for repository in filter(None, (self.upstream, self.remote)):
            git(repository.folder, "config", "uploadpack.allowFilter", str(chance.random() < 0.5))
        declare_targets(self.world, *DECLARATIONS)
        self.skills, self.workers, self.revoked = {}, {}, set()
        self.capabilities = Capabilities(self.world, self.roots)
        self.known_revoked = set()  # of those, the ones that an apply has surely told the host of
        self.manifest, self.has_harmful, self.revision = True, False, None
        self.is_settled = False  # whether the last apply was left to finish
        self.versions = []  # all that a skill's directory may hold, notes aside
        self.notes = set()  # all that was written on the host
        self.unmanaged = [self.roots["hermes"] / "skills/mine", self.roots["codex"] / "skills/mine"]
        for folder in self.unmanaged:
            write_files(folder, {"SKILL.md": skill_md(UNMANAGED)})
        write_files(self.world.home, {"config.yaml": "# Mine.\nmodel: example\n"})

    @property
    def state_options(self):
        return ["--state", self.remote.url if self.remote else self.world.state]

    @property
    def folders(self):
        """All that an apply may write to, the cache aside."""
        return [root for target, root in self.roots.items() if target != "research"]

    # What people and the agent do between two runs.

    def move_on(self, steps):
        moves = [self.publish] * 4 + [self.reconfigure, self.undeclare, self.revoke, self.revoke, self.define_worker]
        moves += [self.switch_manifest, self.switch_harmful, self.edit_a_skill, self.edit_a_skill, self.delete_a_skill]
        moves += [self.grant] * 5 + [self.take_away, self.take_away, self.edit_a_capability]
        for move in self.chance.choices([*moves, self.edit_the_config], k=steps):
            move()
        self.save()

    def publish(self, name=None):
        name, number = name or self.chance.choice(INDEXED + LOCAL), next(self.numbers)
        setting = {"hermes": {"config": [{"key": name, "description": "How much"}]}}
        files = {"SKILL.md": skill_md(name, f"Version {number}.\n", metadata=setting), f"v{number}/run.sh*": "echo\n"}
        folder = (self.upstream.folder if name in INDEXED else self.world.state) / "skills" / name
        shutil.rmtree(folder, ignore_errors=True)
        write_files(folder, files)
        self.versions.append(read_files(folder))
        self.revoked.discard(name)
        self.known_revoked.discard(name)
        self.skills[name] = self._placed(self.versions[-1])
        if name in INDEXED:
            self.upstream.commit()
            self._write_state()
            self._as_author("update", name)

    def reconfigure(self):
        for name in self._one_of(self.skills):
            self.skills[name] = self._placed(self.skills[name].files)

    def undeclare(self, name=None):
        for each in [name] if name else self._one_of(self.skills):
            if self.skills.pop(each, None) and each in INDEXED:
                file = self.world.state / "reconcile.lock"
                lock = yaml.safe_load(file.read_text())
                del lock["skills"][each]
                file.write_text(yaml.safe_dump(lock))

    def grant(self):
        name = self.chance.choice(sorted(SECTIONS))
        self.capabilities.declare(name, next(self.numbers), self.chance)
        self.revoked.discard(name)
        self.known_revoked.discard(name)
        if name.startswith(("plugin/", "mcp_server/")):
            self._write_state()
            self._as_author("approve", name, "--reason", "read it")

    def take_away(self):
        for name in self._one_of(self.capabilities.declared):
            self.capabilities.undeclare(name)
            if not name.startswith("setting/") and self.chance.random() < 0.6:
                self.revoked.add(name)

    def edit_a_capability(self):
        """Only one that the host surely owns: what is there before we own it is a conflict."""
        personas = [root / "SOUL.md" for root in self.roots.values() if (root / "SOUL.md").exists()]
        plugins = [file for root in self.roots.values() for file in root.glob("plugins/*/__init__.py")]
        for file in self._one_of([*personas, *plugins] if self.is_settled else []):
            note = self.new_note()
            with open(file if file in personas else file.with_name(f"{note}.txt"), "a") as stream:
                stream.write(f"{note}\n")
            self.notes.add(note)

    def revoke(self):
        name = self.chance.choice([*self.skills, UNMANAGED])
        self.revoked ^= {name}
        self.undeclare(name)

    def define_worker(self):
        target = self.chance.choice(HERMES_TARGETS)
        self.workers[target] = {"max_turns": self.chance.randint(1, 99), "firewall": self.chance.random() < 0.6}
        if self.chance.random() < 0.25:
            del self.workers[target]

    def switch_manifest(self):
        self.manifest = not self.manifest

    def switch_harmful(self):
        self.has_harmful = not self.has_harmful

    def edit_a_skill(self):
        for folder in self._one_of(self.skill_folders()):
            note = self.new_note()
            write_files(folder, {f"{note}.txt": note})
            self.notes.add(note)

    def delete_a_skill(self):
        for folder in self._one_of(self.skill_folders()):
            self.notes -= {path.stem for path in folder.glob("note_*")}
            shutil.rmtree(folder)

    def edit_the_config(self):
        note = self.new_note()
        self.save_config_with(note)
        self.notes.add(note)

    def save_config_with(self, note):
        """As Hermes does: read, write beside it and rename, with no lock."""
        config = self.world.home / "config.yaml"
        config.with_name("saving").write_text(f"{config.read_text()}{note}: true\n")
        config.with_name("saving").replace(config)

    def new_note(self):
        return f"note_{next(self.numbers)}_end"

    def save(self):
        self.known_revoked &= self.revoked
        self._write_state()
        if self.remote:
            self.revision = self.remote.commit()

    # What the host holds, and should hold. Both are keyed by (target, kind, name).

    def skill_folders(self):
        found = [file.parent for root in self.roots.values() for file in root.glob("skills/**/SKILL.md")]
        return sorted(folder for folder in found if folder not in self.unmanaged and ".hub" not in folder.parts)

    def live(self):
        state = self.capabilities.live()
        for folder in self.skill_folders():
            target = next(name for name, root in self.roots.items() if folder.is_relative_to(root / "skills"))
            files = {path: data for path, data in read_files(folder).items() if not path.startswith("note_")}
            assert (target, "skill", folder.name) not in state, f"{folder.name} is on {target} twice"
            state[target, "skill", folder.name] = str(folder.relative_to(self.roots[target] / "skills")), files
        for target in HERMES_TARGETS:
            state |= {(target, kind, name): value for kind, name, value in self._live_values(target)}
        return state

    def wanted(self):
        state = self.capabilities.wanted()
        for name, skill in self.skills.items():
            for target in skill.targets:
                is_hermes = target in HERMES_TARGETS
                folder = f"{skill.category}/{name}" if skill.category and is_hermes else name
                state[target, "skill", name] = folder, skill.files
                if is_hermes:
                    state |= {(target, "config", name): skill.level, (target, "pin", name): True}
                if is_hermes and self.manifest:
                    state[target, "manifest", name] = True
        for target, worker in self.workers.items():
            state[target, "worker", f"of-{target}"] = worker["max_turns"]
            if worker["firewall"]:
                state[target, "hook", "firewall"] = True
        return state

    def expected_holds(self):
        return {HARMFUL} & self._declarations().keys() | {UNMANAGED} & self.revoked

    def _live_values(self, target):
        def text(path):
            return (self.roots[target] / path).read_text() if (self.roots[target] / path).exists() else ""

        config = yaml.safe_load(text("config.yaml")) or {}
        for key, value in ((config.get("skills") or {}).get("config") or {}).items():
            yield "config", key, value
        if (config.get("hooks") or {}).get("pre_tool_call"):
            yield "hook", "firewall", True
        for name, record in json.loads(text("skills/.usage.json") or "{}").items():
            if record.get("pinned"):
                yield "pin", name, True
        for line in text("skills/.bundled_manifest").splitlines():
            yield "manifest", line.partition(":")[0], True
        try:
            workers = read_workers(Home(self.world.home), DECLARATIONS[target].get("profile"))
        except ReconcilerError:
            workers = {}  # a damaged registry serves nobody
        yield from (("worker", name, worker.max_turns) for name, worker in workers.items())

    def _placed(self, files):
        targets = self.chance.sample(sorted(DECLARATIONS), self.chance.randint(1, 3))
        return Declared(files, targets, self.chance.choice([None, "cloud"]), self.chance.randint(1, 99))

    def _one_of(self, items):
        return [self.chance.choice(list(items))] if items else []

    def _declarations(self):
        skills = {HARMFUL: {"local": f"skills/{HARMFUL}"}} if self.has_harmful else {}
        for name, skill in self.skills.items():
            source = {"index": "trusted"} if name in INDEXED else {"local": f"skills/{name}"}
            category = {"category": skill.category} if skill.category else {}
            skills[name] = {**source, **category, "targets": skill.targets, "config": {name: skill.level}}
        return skills

    def _write_state(self):
        write_files(self.world.state, {f"skills/{HARMFUL}/SKILL.md": skill_md(HARMFUL, FAIL_TEXT)})
        self.world.write("skills", self._declarations())
        self.world.write("workers", {f"of-{key}": {**each, "targets": [key]} for key, each in self.workers.items()})
        self.world.write("policy", {"revoked": sorted(self.revoked), "manifest": self.manifest, "max_removals": 99})

    def _as_author(self, *arguments):
        """On another machine, so that the host has to fetch for itself."""
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.world.root / "authors-cache")):
            cli(*arguments, "--state", self.world.state)
