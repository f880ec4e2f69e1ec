"""An editing command that was killed can be run again, and then nothing of it is left."""

import itertools
import os
import shutil

import pytest

from reconciler.storage.files import sweep_temporary_files, written_beside
from tests.support.children import run_until_step
from tests.support.world import cli, read_files, skill_md, write_files

pytestmark = pytest.mark.usefixtures("no_flush")
THEIRS = {".skills.yaml.0123abcd.tmp": "mine", "skills/.pdf.0123abcd.new/notes": "mine"}


def each_kill(world, *arguments):
    """Leaves the state as a kill at each step in turn does."""
    write_files(world.state, THEIRS)
    shutil.copytree(world.state, world.root / "before")
    for step in itertools.count():
        shutil.rmtree(world.state)
        shutil.copytree(world.root / "before", world.state)
        if run_until_step(step, [world.state, "desired-state"], arguments) is None:
            assert step > 2
            return
        yield


def hidden(world):
    return {str(path.relative_to(world.state)) for path in world.state.rglob(".*")}


def test_remove(world):
    world.upstream("known").publish("pdf")
    cli("add", "known/pdf", code=None)
    cli("approve", "pdf", "--reason", "read it")
    for _ in each_kill(world, "remove", "pdf"):
        cli("remove", "pdf")
        assert (world.lock, world.section("skills"), world.section("approvals")) == ({}, {}, {})
        assert hidden(world) == {".skills.yaml.0123abcd.tmp", "skills/.pdf.0123abcd.new"}
    cli("remove", "pdf", code=2)


def test_capture(world):
    world.local("pdf")
    world.apply()
    write_files(world.skills / "pdf", {"SKILL.md": skill_md("pdf", "Better.\n")})
    for _ in each_kill(world, "capture", "pdf"):
        cli("capture", "pdf", code=None)
        assert read_files(world.state / "skills/pdf") == read_files(world.skills / "pdf")
        assert hidden(world) == {".skills.yaml.0123abcd.tmp", "skills/.pdf.0123abcd.new"}


def test_an_apply_sweeps_the_store(world):
    world.local("pdf")
    world.apply()
    leftover = world.home / "reconciler/.inventory.json.reconcile-0123abcd.tmp"
    leftover.write_text("{")
    world.local("pdf", "Better.\n")
    world.apply()
    assert not leftover.exists()


def test_a_file_that_is_being_written_is_not_swept(tmp_path):
    with written_beside(tmp_path / "file", b"data") as temporary:
        sweep_temporary_files(tmp_path)
        assert temporary.read_bytes() == b"data"
    assert os.listdir(tmp_path) == []
