"""One directory that is reached by two paths is one skill, to us as to Hermes."""

import pytest

from tests.support.hermes import ask_hermes
from tests.support.world import cli, skill_md, write_files

# Links by where they are, and `skills.external_dirs`. All paths start at the world's root.
LAYOUTS = {
    "link in an external directory": ({"shared/notes": "hermes/skills/work/notes"}, ["shared"]),
    "link in the skills directory": ({"hermes/skills/more/notes": "hermes/skills/work/notes"}, []),
    "link under another name": ({"hermes/skills/minutes": "hermes/skills/work/notes"}, []),
    "linked category": ({"hermes/skills/job": "hermes/skills/work"}, []),
    "linked skills directory": ({"shared/all": "hermes/skills"}, ["shared"]),
    "external directory inside": ({}, ["hermes/skills/work"]),
    "two links": ({"shared/a/notes": "hermes/skills/work/notes", "shared/notes": "shared/a/notes"}, ["shared"]),
}
layouts = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def arrange(world, links, external):
    for path, target in links.items():
        (world.root / path).parent.mkdir(parents=True, exist_ok=True)
        (world.root / path).symlink_to(world.root / target)
    folders = ", ".join(str(world.root / folder) for folder in external)
    write_files(world.home, {"config.yaml": f"skills:\n  external_dirs: [{folders}]\n"})


def declare(world):
    world.local("notes")
    world.declare("skills", "notes", category="work")


def unmanaged():
    return [skill["name"] for skill in cli("status", "--json").json["unmanaged"]]


def is_called_ambiguous(name):
    return f"Hermes cannot load '{name}'" in cli("doctor", "--json", code=None).text


@layouts
def test_our_skill_by_a_second_path_is_no_clash_and_no_stranger(world, layout):
    declare(world)
    world.apply()
    arrange(world, *layout)
    assert world.plan().json["warnings"] == []
    assert unmanaged() == []
    assert not is_called_ambiguous("notes")


@layouts
def test_anothers_skill_is_listed_once_and_can_be_adopted(world, layout):
    write_files(world.skills, {"work/notes/SKILL.md": skill_md("notes")})
    arrange(world, *layout)
    assert unmanaged() == ["notes"]
    declare(world)
    assert world.apply().actions() == {"notes": "adopt"}


@layouts
def test_hermes_loads_it(world, layout):
    write_files(world.skills, {"work/notes/SKILL.md": skill_md("notes")})
    arrange(world, *layout)
    assert ask_hermes("0.19.0", world, world.home, "skills", "notes") == {"listed": ["notes"], "loaded": ["notes"]}


def test_a_copy_and_a_links_own_name_still_clash_as_in_hermes(world):
    declare(world)
    world.local("plans")
    world.local("tasks")
    world.apply()
    write_files(world.root, {"shared/tasks/SKILL.md": skill_md("tasks")})
    arrange(world, {"shared/a": "hermes/skills/work/notes", "shared/plans": "hermes/skills/work/notes"}, ["shared"])
    names = ["notes", "plans", "tasks"]
    assert [name for name in names if is_called_ambiguous(name)] == ["plans", "tasks"]
    assert len(world.plan().json["warnings"]) == 2
    assert ask_hermes("0.19.0", world, world.home, "skills", *names)["loaded"] == ["notes"]


def test_replacing_a_link_to_an_external_skill_would_make_two(world):
    write_files(world.root, {"shared/notes/SKILL.md": skill_md("notes", "Theirs.\n")})
    arrange(world, {"hermes/skills/notes": "shared/notes"}, ["shared"])
    assert unmanaged() == ["notes"]
    world.local("notes")
    assert world.apply("--adopt", "notes", code=1).held == {"notes": "conflict"}
    assert (world.skills / "notes").is_symlink()
