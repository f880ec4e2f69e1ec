"""Which hosts get a skill, where it lands, and the names that it takes there."""

import os
import stat

import pytest

from tests.support.world import cli, git, read_files, skill_md, write_files


def test_groups_follow_the_host_name_and_an_apply_remembers_it(world):
    world.local("alpha")
    world.write("groups", {"cloud": ["build-*", "ops-1"]})
    world.declare("skills", "alpha", groups=["cloud"])
    assert world.plan("--host", "laptop").actions() == {}
    assert world.plan("--host", "OPS-1.example.com").actions() == {"alpha": "create"}
    world.apply("--host", "build-7")
    assert world.plan().json["changes"] == []
    assert world.apply("--host", "laptop").actions() == {"alpha": "remove"}


def test_a_skill_for_another_platform_is_skipped_with_a_line(world):
    world.local("alpha", platforms=["windows"])
    world.local("beta", platforms=["linux", "macos"])
    assert "alpha  its platforms are windows" in cli("--apply").out
    assert sorted(path.parent.name for path in world.skills.glob("*/SKILL.md")) == ["beta"]


@pytest.mark.parametrize("categories", [("cloud", "ops/deep", None), ("alpha", None, "alpha/alpha", "alpha")])
def test_a_change_of_category_moves_the_skill(world, alpha, categories):
    files = read_files(alpha)
    for category in categories:
        world.declare("skills", "alpha", category=category)
        assert world.apply().actions() == {"alpha": "update"}
        folder = world.skills / (category or "") / "alpha"
        assert list(world.skills.rglob("SKILL.md")) == [folder / "SKILL.md"]
        assert read_files(folder) == files
        assert world.plan().json["changes"] == []
    assert not (world.skills / "cloud").exists()
    assert world.rescued == {}


def test_a_move_onto_a_strangers_folder_is_held_and_the_skill_stays(world, alpha):
    write_files(world.skills, {"cloud/alpha/notes.txt": "Mine.\n"})
    world.declare("skills", "alpha", category="cloud")
    assert world.apply(code=1).held == {"alpha": "conflict"}
    assert (alpha / "SKILL.md").exists()
    world.apply("--adopt", "alpha")
    assert (world.skills / "cloud/alpha/SKILL.md").exists()
    assert list(world.rescued.values()) == [b"Mine.\n"]


@pytest.mark.parametrize("files", [{"cloud/SKILL.md": skill_md("cloud")}, {"cloud": "a file"}])
def test_a_category_that_is_a_skill_or_a_file_is_a_conflict(world, upstream, files):
    write_files(world.skills, files)
    world.declare("skills", "alpha", category="cloud")
    assert world.apply("--adopt", "alpha", code=1).held == {"alpha": "conflict"}


@pytest.mark.parametrize(
    "files",
    [
        {"tools/alpha/SKILL.md": skill_md("other")},
        {"tools/other/SKILL.md": skill_md("alpha")},
        {".staging/alpha/SKILL.md": skill_md("alpha")},
        {"pdf/SKILL.md": skill_md("pdf"), "pdf/alpha.md": "Stray.\n"},
        {".archive/old/alpha.md": "Stray.\n"},
    ],
)
def test_a_name_that_would_be_ambiguous_is_a_conflict(world, upstream, files):
    write_files(world.skills, files)
    assert world.apply(code=1).held == {"alpha": "conflict"}
    assert not (world.skills / "alpha").exists()


def test_a_namesake_in_an_external_folder_is_a_conflict_that_adoption_leaves(world, upstream):
    write_files(
        world.home, {"config.yaml": "skills:\n  external_dirs: [more]\n", "more/alpha/SKILL.md": skill_md("alpha")}
    )
    assert world.apply("--adopt", "alpha", code=1).held == {"alpha": "conflict"}
    assert (world.home / "more/alpha/SKILL.md").exists()


def test_adoption_rescues_a_namesake_in_another_category(world, upstream):
    write_files(world.skills, {"tools/alpha/SKILL.md": skill_md("alpha", "Mine.\n")})
    assert "--adopt alpha" in cli("--plan", code=1).out
    world.apply("--adopt", "alpha")
    assert list(world.skills.rglob("SKILL.md")) == [world.skills / "alpha/SKILL.md"]
    assert list(world.rescued.values()) == [skill_md("alpha", "Mine.\n").encode()]


def test_a_newcomer_does_not_take_a_name_from_one_of_ours(world):
    world.local("forms")
    world.apply()
    world.local("documents", files={"forms.md": "Fill them in.\n"})
    assert world.apply(code=1).held == {"documents": "conflict"}


def test_a_clash_in_hermes_0_13_alone_is_a_warning(world):
    world.local("forms")
    world.local("pdf", files={"references/forms.md": "Fill them in.\n"})
    result = world.apply()
    assert result.actions() == {"forms": "create", "pdf": "create"}
    assert "0.13" in result.json["warnings"][0]


def test_modes_come_from_git_and_the_umask(world, upstream):
    previous = os.umask(0o027)
    try:
        world.apply()
    finally:
        os.umask(previous)
    modes = [
        stat.S_IMODE((world.skills / "alpha" / path).stat().st_mode) for path in (".", "SKILL.md", "scripts/run.sh")
    ]
    assert modes == [0o750, 0o640, 0o750]


def test_a_local_skill_is_its_folder_less_what_git_ignores(world):
    world.local("alpha", files={"secret.env": "KEY=1\n", "build/out.txt": "x", "new.md": "Not committed.\n"})
    write_files(world.root, {".gitignore": "*.env\nbuild/\n"})
    git(world.root, "init", "--quiet")
    world.apply()
    assert set(read_files(world.skills / "alpha")) == {"SKILL.md", "new.md"}


def test_folders_without_a_file_are_not_in_the_way(world, upstream):
    (world.skills / "alpha/references/deeper").mkdir(parents=True)
    assert world.apply().actions() == {"alpha": "create"}
    write_files(world.skills / "alpha", dict.fromkeys(read_files(world.skills / "alpha")))
    assert world.apply().actions() == {"alpha": "repair"}


def test_a_category_of_other_peoples_skills_cannot_be_adopted(world, upstream):
    write_files(world.skills, {"alpha/issues/SKILL.md": skill_md("issues")})
    assert "is the category of issues" in cli("--apply", "--adopt", "alpha", code=1).out
    assert (world.skills / "alpha/issues/SKILL.md").exists()


def test_a_namesake_that_arrives_later_is_a_warning_in_status_too(world, alpha):
    write_files(world.skills, {"tools/alpha/SKILL.md": skill_md("alpha")})
    assert "--adopt alpha" in cli("status", "--json").json["warnings"][0]
    world.apply("--adopt", "alpha")
    assert world.plan().json["warnings"] == []


def test_a_local_skill_that_git_ignores_whole_is_an_error(world):
    world.local("alpha")
    write_files(world.root, {".gitignore": "skills/\n"})
    git(world.root, "init", "--quiet")
    assert "Git ignores its directory" in cli(code=2).err
