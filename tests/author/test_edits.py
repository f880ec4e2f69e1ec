"""Commands change the lines that they must, and no other byte."""

import codecs
import os

import pytest

from tests.support.world import cli, snapshot

SKILLS = """\
# Our skills
version: 1
skills:   # keep sorted
    # The style guide
    zulu: {local: skills/zulu}  # ours

# The end
"""
ADDED = SKILLS.replace("# ours\n", "# ours\n    alpha:\n      index: known\n")
SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "bom and crlf": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
}


@pytest.fixture
def skills(world):
    world.upstream("known").publish("alpha")
    world.local("zulu")
    return world.state / "skills.yaml"


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_add_and_remove_keep_comments_layout_and_encoding(world, skills, save):
    skills.write_bytes(save(SKILLS))
    cli("add", "known/alpha", code=1)
    assert skills.read_bytes() == save(ADDED)
    cli("approve", "alpha", "--reason", "read it: all # of it")
    assert world.section("approvals")["alpha"] == {
        "digest": world.lock["alpha"]["digest"],
        "reason": "read it: all # of it",
    }
    cli("remove", "alpha")
    assert skills.read_bytes() == save(SKILLS)
    assert world.lock == world.section("approvals") == {}


def test_removing_the_last_skill_leaves_an_explicit_none(world, skills):
    skills.write_text(SKILLS)
    cli("remove", "zulu")
    assert "skills: {}   # keep sorted" in skills.read_text()
    assert (world.state / "skills/zulu/SKILL.md").exists()


def test_removing_an_entry_that_others_refer_to_keeps_their_meaning(world, skills):
    world.local("yankee")
    skills.write_text(
        "version: 1\nskills:\n  zulu:\n    local: skills/zulu\n    category: &c ops\n"
        "  yankee:  # second\n    local: skills/yankee\n    category: *c\n"
    )
    cli("remove", "zulu")
    assert world.section("skills") == {"yankee": {"local": "skills/yankee", "category": "ops"}}
    assert "# second" in skills.read_text()


def test_a_skill_that_a_worker_uses_is_not_removed(world, skills):
    world.declare("workers", "auditor", skills=["zulu"])
    before = snapshot(world.state)
    assert "worker 'auditor' uses 'zulu'" in cli("remove", "zulu", code=2).err
    assert snapshot(world.state) == before


def test_a_write_that_fails_puts_the_other_files_back(world, skills):
    skills.write_text(SKILLS)
    (world.state / "reconcile.lock").write_text("skills: {}\n")
    real_replace = os.replace

    def replace(source, target):
        if str(target).endswith("reconcile.lock"):
            raise OSError(28, "No space left on device")
        real_replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.replace", replace)
        assert "Free some space" in cli("add", "known/alpha", code=3).err
    assert skills.read_text() == SKILLS
