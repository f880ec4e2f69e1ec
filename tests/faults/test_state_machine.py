"""The promises, under any order of state edits, upstream moves, host edits, kills and applies."""

import itertools
import os
import shutil

from hypothesis import HealthCheck, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.faults.scenarios import visible_skills
from tests.support.children import run_until_step
from tests.support.world import FAIL_TEXT, World, cli, read_files, snapshot, write_files

NAMES = st.sampled_from(["alpha", "beta"])


class Host(RuleBasedStateMachine):
    def __init__(self, root, monkeypatch):
        super().__init__()
        root.mkdir()
        monkeypatch.chdir(root)
        monkeypatch.setenv("HERMES_HOME", str(root / "hermes"))
        self.world = World(root)
        self.upstream = self.world.upstream(root.name)
        self.world.declare("tiers", "ours", sources=[self.upstream.url], approval="auto", sandbox=False)
        self.numbers = itertools.count()
        self.tips, self.pinned = {}, {}  # the files of each skill, upstream and in the lock
        self.whole = []  # every version that a skill's folder may hold
        self.written = set()  # all that was written on the host

    @initialize()
    def start(self):
        for name in ("alpha", "beta"):
            self.move_upstream(name, harmful=False, executable=False)
            self.pin(name, category=None)

    @rule(name=NAMES, harmful=st.booleans(), executable=st.booleans())
    def move_upstream(self, name, harmful, executable):
        number, folder = next(self.numbers), self.upstream.folder / "skills" / name
        shutil.rmtree(folder, ignore_errors=True)
        files = {f"v{number}/run.sh" + "*" * executable: f"echo {number}\n"}
        self.upstream.publish(name, FAIL_TEXT if harmful else f"Version {number}.\n", files)
        self.tips[name] = None if harmful else read_files(folder)

    @rule(name=NAMES, category=st.sampled_from([None, "cloud"]))
    def pin(self, name, category):
        if self.tips[name] is None:
            cli(
                "update" if name in self.pinned else "add",
                name if name in self.pinned else f"{self.world.root.name}/{name}",
                code=1,
            )
            return
        self.world.declare("skills", name, index=self.world.root.name, category=category)
        cli("update", name)
        self.pinned[name] = (f"{category}/{name}" if category else name, self.tips[name])
        self.whole.append(self.tips[name])

    @rule(name=NAMES)
    def undeclare(self, name):
        cli("remove", name, code=0 if self.pinned.pop(name, None) else 2)

    @rule(name=NAMES, how=st.sampled_from(["write", "chmod", "delete"]))
    def edit_the_host(self, name, how):
        for file in self.world.skills.glob(f"**/{name}/SKILL.md"):
            if how == "delete":
                self.written -= set(read_files(file.parent).values())
                shutil.rmtree(file.parent)
                return
            if how == "write":
                note = f"Note {next(self.numbers)}.\n".encode()
                write_files(file.parent, {f"note-{len(self.written)}-{next(self.numbers)}.txt": note})
                self.written.add(note)
            else:
                file.chmod(file.stat().st_mode ^ 0o100)
            self.whole.append(read_files(file.parent))

    @rule(step=st.integers(0, 70))
    def crash(self, step):
        run_until_step(step, [self.world.home], ["--apply"])

    @rule()
    def apply(self):
        before = snapshot(self.world.home)
        planned = self.world.plan().json
        assert snapshot(self.world.home) == before
        assert self.world.apply("--expect", planned["plan_id"]).json["changes"] == planned["changes"]
        assert visible_skills(self.world) == dict(self.pinned.values())
        assert self.written <= set(self.world.rescued.values())
        before = snapshot(self.world.home)
        assert self.world.apply().json["changes"] == []
        assert snapshot(self.world.home) == before

    @invariant()
    def nothing_is_torn_lost_or_harmful(self):
        assert all(files in self.whole for files in visible_skills(self.world).values())
        everything = set(read_files(self.world.home).values())
        assert self.written <= everything
        assert not any(FAIL_TEXT.encode() in data for data in everything)

    def teardown(self):
        if self.tips:
            self.apply()


def test_the_promises_hold(tmp_path, monkeypatch, no_flush):
    numbers = itertools.count()
    run_state_machine_as_test(
        lambda: Host(tmp_path / f"run{next(numbers)}x", monkeypatch),
        settings=settings(
            max_examples=20 if os.environ.get("RECONCILE_TEST_EVERY_STEP") else 8,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
