"""`import` of a home in which one of Hermes's stock skills was edited."""

import hashlib
import re

import pytest

from tests.support.hermes import ask_hermes
from tests.support.names import paste
from tests.support.world import skill_md, write_files


def stock(root):
    recorded = hashlib.md5(f"SKILL.md{skill_md('plan')}".encode()).hexdigest()
    write_files(root / "skills", {"tools/plan/SKILL.md": skill_md("plan"), ".bundled_manifest": f"plan:{recorded}\n"})
    return root / "skills/tools/plan"


def warnings(world, *options):
    return world.cli("import", "--json", *options).json["warnings"]


def test_an_edit_is_named_with_a_command_that_keeps_it(world):
    folder = stock(world.home)
    write_files(folder, {".DS_Store": "x", "__pycache__/a.pyc": "x"})
    assert warnings(world) == []

    write_files(folder, {"notes.txt": "Mine.\n"})
    (warning,) = warnings(world)
    keep, drop = re.findall("`(.*?)`", warning)
    assert drop == "hermes skills reset plan --restore"
    captured = paste(f"{keep} --json").json
    assert "updates from Hermes stop" in " ".join(captured["warnings"])
    paste(captured["apply_command"])
    assert (world.state / "skills/plan/notes.txt").read_text() == "Mine.\n"
    assert (warnings(world), world.plan().json["changes"]) == ([], [])


def test_the_commands_name_the_profile(world):
    write_files(stock(world.home / "profiles/lab"), {"notes.txt": "Mine.\n"})
    world.declare("targets", "lab", agent="hermes", profile="lab")
    (warning,) = warnings(world)
    keep, drop = re.findall("`(.*?)`", warning)
    assert drop == "hermes --profile lab skills reset plan --restore"
    paste(keep)
    assert world.section("skills")["plan"]["targets"] == ["lab"]


@pytest.mark.parametrize("version", ["0.19.0", "0.13.0"])
def test_real_hermes_agrees_on_what_is_edited(world, version):
    # Sorted as paths, these are in another order than as text.
    write_files(world.root / "stock/tools/stock-skill", {"a/b.txt": "1", "a-b.txt": "2", "é.txt": "3"})
    ask_hermes(version, world, world.home, "sync")
    assert warnings(world) == []
    write_files(world.skills / "tools/stock-skill", {"a/b.txt": "edited"})
    assert ask_hermes(version, world, world.home, "sync")["user_modified"] == ["stock-skill"]
    (warning,) = warnings(world)
    assert warning.startswith("stock-skill: this stock skill was edited")
