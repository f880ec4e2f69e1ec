"""Hosts with work pending, and what must hold however that work is interrupted."""

import shutil
from dataclasses import dataclass

from tests.support.world import cli, read_files, skill_md, write_files

MINE = b"Written on this host.\n"
SETTING = {"hermes": {"config": [{"key": "region", "description": "Which"}]}}


def publish(world, name, version):
    files = {"scripts/run.sh*": f"echo {version}\n", f"references/{version}.md": f"{version}\n"}
    shutil.rmtree(world.state / "skills" / name, ignore_errors=True)
    world.local(name, f"Version {version}.\n", files, metadata=SETTING)


def first_install(world):
    publish(world, "alpha", "one")
    world.declare("skills", "alpha", config={"region": "eu"})
    world.declare("workers", "auditor", skills=["alpha"])
    world.policy(manifest=True)


def update(world):
    first_install(world)
    world.apply()
    publish(world, "alpha", "two")
    world.declare("skills", "alpha", config={"region": "us"})


def repair(world):
    first_install(world)
    world.apply()
    write_files(world.skills, {"alpha/notes.txt": MINE})


def removal(world):
    repair(world)
    world.write("workers", {})
    world.write("skills", {})


def move(world):
    repair(world)
    publish(world, "alpha", "two")
    world.declare("skills", "alpha", category="cloud")


def adoption(world):
    first_install(world)
    write_files(world.skills, {"alpha/SKILL.md": skill_md("alpha"), "alpha/notes.txt": MINE})
    return "--apply", "--adopt", "alpha"


def rollback(world):
    update(world)
    world.apply()
    write_files(world.skills, {"alpha/notes.txt": MINE})
    return "rollback", "1"


SCENARIOS = [first_install, update, repair, removal, move, adoption, rollback]


def visible_skills(world):
    """The files of each skill that Hermes would find."""
    found = [path for path in world.skills.rglob("SKILL.md") if ".hub" not in path.parts]
    return {str(path.parent.relative_to(world.skills)): read_files(path.parent) for path in found}


def hermes_files(world):
    return {
        name: (world.home / name).read_bytes()
        for name in ("config.yaml", "skills/.usage.json", "skills/.bundled_manifest")
    }


@dataclass
class Trial:
    """A scenario that has been played once without a fault, and can be set up again."""

    world: object
    command: tuple
    folders: tuple

    def __post_init__(self):
        self.world.skills.mkdir(parents=True, exist_ok=True)
        for number, folder in enumerate(self.folders):
            shutil.copytree(folder, self.world.root / f"saved-{number}", symlinks=True)
        self.before = visible_skills(self.world)
        cli(*self.command)
        self.after, self.files = visible_skills(self.world), hermes_files(self.world)
        self.digest = cli("status", "--json", code=None).json["digest"]
        self.has_edit = any(MINE in files.values() for files in self.before.values())

    def reset(self):
        for number, folder in enumerate(self.folders):
            shutil.rmtree(folder)
            shutil.copytree(self.world.root / f"saved-{number}", folder, symlinks=True)

    def assert_whole(self):
        now, versions = visible_skills(self.world), [*self.before.values(), *self.after.values()]
        assert all(files in versions for files in now.values())
        assert len(now) == 1 if self.before and self.after else len(now) <= 1

    def assert_converges(self):
        cli(*self.command)
        assert (visible_skills(self.world), hermes_files(self.world)) == (self.after, self.files)
        status = cli("status", "--json", code=None).json
        assert (status["digest"], status["drift"], status["warnings"]) == (self.digest, [], [])
        rescued = self.world.rescued
        assert (MINE in rescued.values()) == bool(rescued) == self.has_edit
        assert not [path for folder in self.folders for path in folder.rglob("*staging")]


def trial(world, scenario, *more_folders):
    return Trial(world, scenario(world) or ("--apply",), (world.home, *more_folders))
