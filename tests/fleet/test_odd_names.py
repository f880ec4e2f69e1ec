"""`import` and `capture` of skills whose names are no directory's."""

import re

import pytest

from reconciler.model.names import folder_name
from tests.support.hermes import ask_hermes
from tests.support.names import ODD_NAMES, paste
from tests.support.world import skill_md, write_files

LONG = "纪" * 100


def put(world, folder, name, body="Say hello.\n"):
    write_files(world.skills / folder, {"SKILL.md": skill_md(name, body)})


def install(world, *names):
    upstream = world.upstream()
    upstream.commit({f"skills/s{number}/SKILL.md": skill_md(name) for number, name in enumerate(names)})
    world.cli("add", "trusted/*")
    world.apply()


def text_in(folder, name):
    return (folder / folder_name(name) / "SKILL.md").read_text()


@pytest.mark.parametrize("name", ODD_NAMES)
def test_import_keeps_the_frontmatter_and_prints_a_command_that_works(world, name):
    put(world, "My Folder", name)
    imported = world.cli("import", "--json").json
    assert world.section("skills") == {name: {"local": f"skills/{folder_name(name)}"}}
    paste(imported["apply_command"])
    assert text_in(world.skills, name) == skill_md(name)
    assert not (world.skills / "My Folder").exists()
    assert world.plan().json["changes"] == []


def test_import_skips_the_second_of_two_names_with_one_directory(world):
    put(world, "one", "Release Notes")
    put(world, "two", "release-notes")
    (skipped,) = world.cli("import", "--json", code=1).json["skipped"]
    assert (skipped["name"], skipped["code"]) == ("release-notes", "clash")
    assert text_in(world.state / "skills", "Release Notes") == skill_md("Release Notes")


@pytest.mark.parametrize("name", [*ODD_NAMES, LONG], ids=lambda name: name[:20])
@pytest.mark.parametrize("source", ["live", "rescued"])
def test_capture_of_an_edit(world, name, source):
    install(world, name)
    put(world, folder_name(name), name, "Edited.\n")
    if source == "rescued":
        world.apply()
    captured = world.cli("capture", name, "--json").json
    assert (captured["source"], captured["sandboxed"]) == (source, False)
    paste(captured["apply_command"])
    assert text_in(world.skills, name) == skill_md(name, "Edited.\n")
    assert world.plan().json["changes"] == []


@pytest.mark.parametrize("name", ODD_NAMES)
def test_capture_of_an_unmanaged_skill_by_name_and_target(world, name):
    world.write("skills", {})
    put(world, "mine", name)
    paste(world.cli("capture", f"{name}@hermes", "--json").json["apply_command"])
    assert text_in(world.skills, name) == skill_md(name)


def test_two_names_that_share_a_directory_of_rescue_are_told_apart(world):
    names = ["CI/CD", "CI_CD"]
    install(world, *names)
    for name in names:
        put(world, folder_name(name), name, f"An edit of {name}.\n")
    world.apply()
    for name in names:
        world.cli("capture", name)
        assert f"An edit of {name}." in text_in(world.state / "skills", name)


@pytest.mark.parametrize("name", ["pdf", "CI/CD helper"])
def test_capture_says_that_updates_stop_and_how_to_get_them_back(world, name):
    install(world, name)
    put(world, folder_name(name), name, "Edited.\n")
    (note,) = world.cli("capture", name, "--json").json["warnings"]
    assert "updates from the index 'trusted' stop" in note
    assert "updates" not in world.cli("capture", name).out
    for command in re.findall("`(.*?)`", note)[1:]:
        paste(command)
    assert world.section("skills") == {name: {"index": "trusted"}}


def test_real_hermes_lists_and_loads_them(world):
    install(world, *ODD_NAMES)
    seen = ask_hermes("0.19.0", world, world.home, "skills", *ODD_NAMES)
    assert (sorted(seen["listed"]), seen["loaded"]) == (sorted(ODD_NAMES), ODD_NAMES)
