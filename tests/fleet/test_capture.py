import shlex

import pytest

from tests.support.world import FAIL_TEXT, git, read_files, skill_md, snapshot, write_files

SCRIPTS = {"scripts/a.py*": "print('real')\n", "lib.so": "binary"}


def install(world, index="trusted"):
    upstream = world.upstream(index)
    upstream.publish("pdf", files=SCRIPTS)
    world.cli("add", f"{index}/pdf", code=None)
    world.cli("approve", "pdf", "--reason", "read it")
    world.apply()
    return upstream


def edit(world, body, folder="pdf"):
    write_files(world.skills / folder, {"SKILL.md": skill_md("pdf", body)})


def capture(world, *arguments):
    """Capture, and then run the command that was printed, after which nothing is left to do."""
    before = snapshot(world.home)
    captured = world.cli("capture", "pdf", "--json", *arguments).json
    assert snapshot(world.home) == before
    world.cli(*shlex.split(captured["apply_command"])[1:])
    assert world.plan().json["changes"] == []
    return captured


def local_files(world):
    return {path: data.decode() for path, data in read_files(world.state / "skills/pdf").items()}


def test_a_live_edit_becomes_a_local_skill_and_the_entry_keeps_the_rest(world):
    install(world)
    entry = "version: 1\nskills:\n  # Ours\n  pdf:  # documents\n    {}  # why\n    # filed\n    category: docs\n"
    write_files(world.state, {"skills.yaml": entry.format("index: trusted") + "    path: skills/pdf\n"})
    world.apply()
    edit(world, "Better.\n", "docs/pdf")

    assert capture(world)["changes"] == [{"path": "SKILL.md", "change": "modified"}]

    assert (world.state / "skills.yaml").read_text() == entry.format("local: skills/pdf")
    assert (world.lock, world.section("approvals")) == ({}, {})
    assert local_files(world) == {"SKILL.md": skill_md("pdf", "Better.\n"), **SCRIPTS}


@pytest.mark.parametrize("repaired", [False, True])
def test_a_sandboxed_skill_stays_sandboxed_and_gets_its_real_scripts(world, repaired):
    install(world, "known")
    edit(world, "Better.\n")
    if repaired:
        world.apply()
    assert capture(world)["source"] == ("rescued" if repaired else "live")
    assert world.section("skills")["pdf"]["sandbox"] == {"network": False, "workdir": False}
    assert local_files(world) == {"SKILL.md": skill_md("pdf", "Better.\n"), **SCRIPTS}


def test_a_rescued_edit_gets_the_scripts_of_the_version_that_was_edited(world):
    upstream = install(world, "known")
    edit(world, "Better.\n")
    upstream.publish("pdf", files={"scripts/a.py*": "print('newer')\n"})
    world.cli("update", code=1)
    world.cli("approve", "pdf", "--reason", "read it again")
    world.apply()
    assert any("another version" in warning for warning in capture(world)["warnings"])
    assert local_files(world)["scripts/a.py*"] == "print('real')\n"


def test_a_new_script_under_hold_is_captured_with_adopt(world):
    install(world, "known")
    world.policy(on_drift="hold")
    write_files(world.skills, {"pdf/scripts/new.py": "print('new')\n"})
    assert capture(world)["adopt"] == ["pdf"]
    assert local_files(world)["scripts/new.py"] == "print('new')\n"


def test_the_newest_rescued_edit_is_the_default_and_another_can_be_chosen(world):
    install(world)
    paths = []
    for body in ("First.\n", "Second.\n"):
        edit(world, body)
        paths.append(world.apply().json["rescued"][0]["path"])
    assert world.cli("capture", "pdf", "--json").json["source_path"] == paths[1]
    world.cli("capture", "pdf", "--rescued", "yesterday", code=2)
    assert not capture(world, "--rescued", paths[0], "--force")["sandboxed"]
    assert "First." in local_files(world)["SKILL.md"]


def test_an_unmanaged_skill_is_of_unknown_origin(world):
    world.write("skills", {})
    write_files(world.skills / "docs/pdf", {"SKILL.md": skill_md("pdf"), **SCRIPTS})
    assert capture(world)["sandboxed"]
    assert world.section("skills")["pdf"]["category"] == "docs"
    assert local_files(world) == {"SKILL.md": skill_md("pdf"), **SCRIPTS}


def test_a_stranger_that_was_displaced_does_not_inherit_the_trust_of_its_successor(world):
    world.upstream().publish("pdf")
    world.cli("add", "trusted/pdf")
    edit(world, "From anywhere.\n")
    world.apply("--adopt", "pdf")
    assert capture(world)["sandboxed"]


def test_uncommitted_work_is_refused_and_excluded_files_are_spared(world):
    world.local("pdf", files={"tests/t.txt": "kept"})
    world.declare("skills", "pdf", exclude=["tests/**"])
    world.apply()
    edit(world, "From the host.\n")
    world.local("pdf", "A draft.\n")
    git(world.state, "init", "--quiet")
    assert "uncommitted" in world.cli("capture", "pdf", code=1).err
    assert "A draft." in local_files(world)["SKILL.md"]

    git(world.state, "add", "--all")
    git(world.state, "commit", "--quiet", "--message", "Keep the draft")
    capture(world)
    assert local_files(world) == {"SKILL.md": skill_md("pdf", "From the host.\n"), "tests/t.txt": "kept"}


def test_capturing_twice_changes_nothing(world):
    install(world, "known")
    edit(world, "Better.\n")
    world.cli("capture", "pdf")
    before = snapshot(world.state)
    assert "No file was changed" in world.cli("capture", "pdf").out
    assert snapshot(world.state) == before


@pytest.mark.parametrize(
    ("name", "files", "code", "said"),
    [
        ("pdf", {"SKILL.md": skill_md("pdf", FAIL_TEXT)}, 1, "FAIL"),
        ("pdf", {"SKILL.md": skill_md("other")}, 2, "renames"),
        ("pdf", {"SKILL.md": None}, 2, "no SKILL.md"),
        ("pdf", {".DS_Store": "x"}, 2, "not edited"),
        ("pdff", {}, 2, "Did you mean 'pdf'?"),
        ("../pdf", {}, 2, "no skill called"),
    ],
)
def test_a_refusal_changes_nothing(world, name, files, code, said):
    install(world)
    write_files(world.skills / "pdf", files)
    before = snapshot(world.state)
    assert said in world.cli("capture", name, code=code).text
    assert snapshot(world.state) == before


def test_an_edited_stand_in_is_not_taken_for_the_script_but_a_rewritten_one_is(world):
    install(world, "known")
    script = world.skills / "pdf/scripts/a.py"
    script.write_text(script.read_text() + "# tweaked\n")
    assert any("stand-in" in note for note in world.cli("capture", "pdf", "--json").json["warnings"])
    assert local_files(world)["scripts/a.py*"] == "print('real')\n"

    script.write_text("#!/usr/bin/env python3\nprint('mine')\n")
    capture(world, "--force")
    assert local_files(world)["scripts/a.py*"].endswith("print('mine')\n")


def test_a_rescued_edit_gets_real_scripts_after_gc_dropped_its_generation(world):
    install(world, "known")
    edit(world, "Better.\n")
    world.local("other")
    world.apply()
    world.cli("gc", "--keep", "1")
    assert capture(world)["sandboxed"]
    assert local_files(world) == {"SKILL.md": skill_md("pdf", "Better.\n"), **SCRIPTS}


@pytest.mark.parametrize(
    "skills", ["  pdf: {index: trusted, category: docs}\n", "  pdf: &a\n    index: trusted\n    category: docs\n"]
)
def test_an_entry_in_brackets_or_with_an_anchor(world, skills):
    install(world)
    write_files(world.state, {"skills.yaml": f"version: 1\nskills:\n{skills}"})
    edit(world, "Better.\n")
    capture(world)
    assert world.section("skills") == {"pdf": {"local": "skills/pdf", "category": "docs"}}
