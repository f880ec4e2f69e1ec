"""One scenario for each row of the table that skills are decided by."""

import json
import shutil

import pytest

from tests.support.world import cli, read_files, skill_md, snapshot, write_files


def upstream_files(upstream):
    return read_files(upstream.folder / "skills/alpha")


def test_a_declared_skill_that_is_absent_is_created(world, upstream):
    planned = world.plan()
    assert not world.home.exists()
    applied = world.apply()
    assert planned.actions() == planned.actions("vault") == planned.actions("pin") == {"alpha": "create"}
    assert (planned.json["changes"], planned.json["plan_id"]) == (applied.json["changes"], applied.json["plan_id"])
    assert (planned.json["applied"], applied.json["applied"]) == (False, True)
    assert read_files(world.skills / "alpha") == upstream_files(upstream)


def test_an_owned_skill_that_is_absent_is_repaired(world, upstream, alpha):
    shutil.rmtree(alpha)
    assert world.apply().actions() == {"alpha": "repair"}
    assert read_files(alpha) == upstream_files(upstream)


def test_a_skill_that_the_curator_archived_is_named_as_such(world, alpha):
    (world.skills / ".archive").mkdir()
    alpha.rename(world.skills / ".archive/alpha")
    assert world.apply().json["changes"][0]["reason"] == "archived by the Curator"
    assert (alpha / "SKILL.md").exists()
    assert (world.skills / ".archive/alpha/SKILL.md").exists()


def test_an_equal_folder_is_adopted_untouched(world, upstream):
    shutil.copytree(upstream.folder / "skills/alpha", world.skills / "alpha")
    before = snapshot(world.skills / "alpha")
    assert world.apply().actions() == {"alpha": "adopt"}
    assert snapshot(world.skills / "alpha") == before
    assert world.plan().json["changes"] == []


HUB_LOCK = json.dumps({"version": 1, "installed": {"alpha": {"install_path": "alpha"}, "other": {}}})
CLAIMS = {
    "stock": {".bundled_manifest": "alpha:0123abcd\n"},
    "hub": {".hub/lock.json": HUB_LOCK},
    "AIWG": {".bundled_manifest": "alpha:aiwg-managed\n"},
}
MARKS = {
    **CLAIMS,
    "by AIWG": {"alpha/.aiwg-managed": ""},
    "the agent": {".usage.json": json.dumps({"alpha": {"created_by": "agent"}})},
    "a person": {},
}


@pytest.mark.parametrize("owner", CLAIMS)
def test_an_equal_folder_that_another_tool_claims_is_a_conflict(world, upstream, owner):
    shutil.copytree(upstream.folder / "skills/alpha", world.skills / "alpha")
    write_files(world.skills, CLAIMS[owner])
    result = world.apply(code=1)
    assert result.held == {"alpha": "conflict"}
    assert owner in result.json["held"][0]["reason"]


@pytest.mark.parametrize("owner", MARKS)
def test_a_different_folder_is_a_conflict_until_it_is_adopted(world, upstream, owner):
    write_files(world.skills, {"alpha/SKILL.md": skill_md("alpha", "Mine.\n"), **MARKS[owner]})
    before = snapshot(world.skills)
    assert owner in world.apply(code=1).json["held"][0]["reason"]
    assert snapshot(world.skills) == before

    assert world.apply("--adopt", "alpha").actions() == {"alpha": "adopt"}
    assert read_files(world.skills / "alpha") == upstream_files(upstream)
    assert skill_md("alpha", "Mine.\n").encode() in world.rescued.values()
    assert world.plan().json["changes"] == []


def test_adopting_drops_only_that_entry_of_the_hub(world, upstream):
    write_files(world.skills, {"alpha/SKILL.md": skill_md("alpha", "Old.\n"), ".hub/lock.json": HUB_LOCK})
    world.apply("--adopt", "alpha")
    assert json.loads((world.skills / ".hub/lock.json").read_text()) == {"version": 1, "installed": {"other": {}}}


def test_adopting_an_unknown_name_is_an_error(world, upstream):
    assert "Did you mean 'alpha'?" in cli("--apply", "--adopt", "alpah", code=2).err
    assert not world.home.exists()


def test_a_second_apply_changes_no_file(world, alpha):
    before = snapshot(world.home)
    assert world.apply().json["changes"] == []
    assert snapshot(world.home) == before


@pytest.mark.parametrize(
    ("files", "changed"),
    [
        ({"references/notes.md": "Newer.\n"}, {"references/notes.md": "modified"}),
        ({"references/notes.md": None}, {"references/notes.md": "removed"}),
        ({"scripts/run.sh": "echo one\n"}, {"scripts/run.sh": "mode"}),
    ],
)
def test_an_unedited_skill_is_updated(world, upstream, alpha, files, changed):
    upstream.publish("alpha", files=files)
    assert world.plan().json["changes"] == []
    cli("update")
    change = world.apply().json["changes"][0]
    assert (change["action"], change["file_changes"]) == ("update", changed)
    assert read_files(alpha) == upstream_files(upstream)
    assert world.rescued == {}


EDITS = {
    "edited": {"SKILL.md": "Rewritten.\n"},
    "added": {"extra.txt": "Mine.\n"},
    "deleted": {"references/notes.md": None},
    "mode": {"references/notes.md*": "Notes.\n"},
    "hidden in a cache": {"__pycache__/notes.txt": "Mine.\n"},
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_drift_is_rescued_and_repaired(world, upstream, alpha, edit):
    write_files(alpha, edit)
    edited = read_files(alpha)
    result = world.apply()
    assert result.actions() == {"alpha": "repair"}
    assert result.json["changes"][0]["files"] == [path.rstrip("*") for path in edit]
    assert read_files(result.json["rescued"][0]["path"]) == edited
    assert read_files(alpha) == upstream_files(upstream)


def test_a_link_in_place_of_a_skill_is_replaced_and_its_target_left(world, upstream, alpha):
    alpha.rename(world.root / "elsewhere")
    alpha.symlink_to(world.root / "elsewhere")
    assert world.apply().actions() == {"alpha": "repair"}
    assert not alpha.is_symlink()
    assert read_files(world.root / "elsewhere") == read_files(alpha) == upstream_files(upstream)


@pytest.mark.parametrize("where", ["policy", "skill"])
def test_drift_is_held_where_that_is_asked(world, alpha, where):
    world.policy(on_drift="hold") if where == "policy" else world.declare("skills", "alpha", on_drift="hold")
    (alpha / "SKILL.md").write_text("Rewritten.\n")
    assert world.plan(code=1).held == world.apply(code=1).held == {"alpha": "drift"}
    assert "+Rewritten." in cli("--diff", code=1).out
    assert (alpha / "SKILL.md").read_text() == "Rewritten.\n"


def test_an_edit_that_equals_the_new_version_only_refreshes_the_record(world, upstream, alpha):
    upstream.publish("alpha", "Better.\n")
    cli("update")
    (alpha / "SKILL.md").write_text(skill_md("alpha", "Better.\n"))
    assert world.apply().actions() == {}
    assert world.rescued == {}
    assert cli("status", "--json").json["drift"] == []


@pytest.mark.parametrize("edited", [False, True])
def test_an_undeclared_skill_is_removed(world, alpha, edited):
    if edited:
        (alpha / "mine.txt").write_text("Mine.\n")
    cli("remove", "alpha")
    assert world.apply().actions() == {"alpha": "remove"}
    assert not alpha.exists()
    assert (b"Mine.\n" in world.rescued.values()) == bool(world.rescued) == edited


def test_a_strangers_skill_is_left_alone_and_listed(world, alpha):
    write_files(world.skills, {"notes/diary/SKILL.md": skill_md("diary")})
    assert world.apply().json["changes"] == []
    assert cli("status", "--json").json["unmanaged"] == [{"name": "diary", "folder": "notes/diary", "owner": "person"}]


def test_litter_is_not_drift_and_bytecode_is_swept(world, alpha):
    write_files(alpha, {".DS_Store": "finder", "scripts/__pycache__/run.cpython-311.pyc": "planted"})
    assert world.plan("--exit-code").json["changes"] == []
    world.apply()
    assert (alpha / ".DS_Store").exists()
    assert not (alpha / "scripts/__pycache__").exists()
    assert world.rescued == {}
