"""Names of skills and of their files, and `exclude`."""

import random
import re
import subprocess

import pytest
import yaml

from reconciler.model.exclusions import as_first_released, is_excluded
from reconciler.model.names import folder_name
from reconciler.model.tree import File, Tree
from tests.support.world import cli, git, read_files, skill_md, write_files


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("My_Skill.v2", "My_Skill.v2"),
        ("Release Notes", "release-notes"),
        ("git:commit", "git-commit"),
        ("CI/CD <helper>?", "ci-cd-helper"),
        (".NET helper", "net-helper"),
        ("cafe\u0301", "caf\u00e9"),
        ("हिन्दी लेखन", "हिन्दी-लेखन"),
        ("aux", "skill-aux"),
        ("v1.", "v1"),
        ("C# and C++", "c#-and-c++"),
        ("会" * 100, "会" * 60),
    ],
)
def test_the_directory_of_a_name(name, folder):
    assert folder_name(name) == folder


@pytest.mark.parametrize("name", ["Release Notes", "git:commit", "CI/CD $(helper)", "会议纪要", "🚀", "[beta] notes"])
def test_a_name_lives_through_every_command(world, upstream, name):
    world.policy(manifest=True, targets=["hermes", "codex"])
    world.declare("targets", "codex")
    upstream.commit({"skills/odd/SKILL.md": skill_md(name)})
    cli("add", f"trusted/{name}")
    cli("approve", name, "--reason", "read it")
    cli("check")
    world.apply()
    assert (world.skills / folder_name(name) / "SKILL.md").read_text() == skill_md(name)
    assert world.apply().json["changes"] == []
    upstream.commit({"skills/odd/SKILL.md": skill_md(name, "Two.\n")})
    write_files(world.skills / folder_name(name), {"mine.txt": "Mine.\n"})
    cli("update", name)
    world.apply()
    assert b"Mine.\n" in world.rescued.values()
    cli("revoke", name.upper(), "--reason", "x")
    assert world.apply().actions() == {name: "remove"}


def test_a_name_is_also_found_by_its_directory(world, upstream):
    upstream.commit({"skills/x/SKILL.md": skill_md("Release Notes")})
    cli("add", "trusted/release-notes")
    assert list(world.lock) == ["Release Notes"]
    for command in ("why", "update", "remove"):
        cli(command, "release-notes")


def test_two_names_cannot_share_a_directory(world, upstream):
    upstream.commit({"skills/x/SKILL.md": skill_md("a b"), "skills/y/SKILL.md": skill_md("a:b")})
    assert [each["name"] for each in cli("add", "trusted/a?b", "--json", code=1).json["skipped"]] == ["a:b"]


def commit_files(world, upstream, files):
    """Through the index, since a file system may take two of them for one."""
    for path, content in files.items():
        (world.root / "blob").write_text(content)
        blob = git(upstream.folder, "hash-object", "-w", world.root / "blob")
        git(upstream.folder, "update-index", "--add", "--cacheinfo", f"100644,{blob},skills/alpha/{path}")
    git(upstream.folder, "commit", "--quiet", "--message", "Add files")


def test_of_identical_twins_one_is_installed(world, upstream):
    commit_files(world, upstream, {"SKILL.MD": skill_md("alpha"), "Docs/a.md": "A", "docs/a.md": "A", "docs/b.md": "B"})
    assert "left out, as a twin of SKILL.md: SKILL.MD" in cli("add", "trusted/alpha").out
    world.apply()
    assert sorted(read_files(world.skills / "alpha")) == ["SKILL.md", "docs/a.md", "docs/b.md"]


@pytest.mark.parametrize(
    "name", ["پیش\u200cنویس.md", "ᠮᠣᠩ\u180eᠭᠣᠯ.md", "คู่มือ\u200bใช้.md", "שלום\u200f.md", "a\u00a0b.md"]
)
def test_a_file_name_in_any_script_installs(world, upstream, name):
    commit_files(world, upstream, {name: "Notes.\n"})
    cli("add", "trusted/alpha", code=None)
    cli("approve", "alpha", "--reason", "read it")
    world.apply()
    assert (world.skills / "alpha" / name).exists()


def test_exclude_agrees_with_git(tmp_path):
    chance = random.Random(3)
    parts = ["a", "b", "*", "**", "*.c", "*.[ch]", "[!a]", "?", "x.c", "a*"]
    paths = [f"{start}{name}" for start in ("", "a/", "b/", "a/b/", "b/a/b/") for name in ("x.c", "y.h", "z", "ab")]
    write_files(tmp_path, dict.fromkeys(paths, ""))
    git(tmp_path, "init", "--quiet")

    def pattern():
        middle = "/".join(chance.choices(parts, k=chance.randint(1, 3)))
        return chance.choice(["", "", "!"]) + chance.choice(["", "", "/"]) + middle + chance.choice(["", "", "/"])

    for _ in range(300):
        patterns = [pattern() for _ in range(chance.randint(1, 3))]
        (tmp_path / ".git/info").mkdir(exist_ok=True)
        (tmp_path / ".git/info/exclude").write_text("\n".join(patterns))
        ignored = subprocess.run(["git", "check-ignore", *paths], cwd=tmp_path, capture_output=True, text=True).stdout
        assert [path for path in paths if is_excluded(path, patterns)] == ignored.split(), patterns


@pytest.mark.parametrize(
    ("pattern", "dropped", "kept"),
    [
        ("*.[ch]", ["a.[ch]"], ["a.c"]),
        ("docs/**.md", ["docs/a.md", "docs/b/a.md"], ["a.md"]),
        ("build/", ["build", "a/build/b"], ["builder"]),
        ("!keep", ["!keep"], ["keep"]),
        ("./a/**/b", ["a/b", "a/x/y/b"], ["x/a/b", "a/xb"]),
    ],
)
def test_what_a_pattern_meant_to_the_first_release(pattern, dropped, kept):
    assert [path for path in dropped + kept if is_excluded(path, as_first_released([pattern]))] == dropped


def test_a_lock_of_the_first_release_keeps_its_digest_until_it_is_updated(world, upstream):
    upstream.publish("alpha", files={"a.c": "int a;\n"})
    cli("add", "trusted/alpha", "--exclude", "*.[ch]")
    whole = Tree([File("SKILL.md", False, skill_md("alpha").encode()), File("a.c", False, b"int a;\n")]).digest
    lock = {"version": 1, "skills": {"alpha": {**world.lock["alpha"], "digest": whole}}}
    (world.state / "reconcile.lock").write_text(yaml.safe_dump(lock))
    for command in ("lock", "check", "--apply"):
        cli(command)
    assert (world.lock["alpha"]["digest"], (world.skills / "alpha/a.c").exists()) == (whole, True)
    with upstream.down():
        assert world.apply().json["changes"] == []
    cli("update")
    world.apply()
    assert not (world.skills / "alpha/a.c").exists()


def test_what_a_local_skill_left_out_under_the_first_release_stays_out(world):
    world.local("notes", files=dict.fromkeys(["docs/x/p.txt", "[draft].txt", "a.c", "keep.c"], "x"))
    world.declare("skills", "notes", exclude=["docs/**.txt", "[draft].txt", "*.[ch]", "!keep.c"])
    world.apply()
    assert sorted(read_files(world.skills / "notes")) == ["SKILL.md", "keep.c"]


def test_a_malformed_pattern_matches_nothing(world, upstream):
    upstream.publish("alpha", files={"a.tmp": "", "b.log": ""})
    cli("add", "trusted/alpha", "--exclude", "[a-Z]*.tmp", "--exclude", "*.log")
    for _ in range(2):
        world.apply()
    assert sorted(read_files(world.skills / "alpha")) == ["SKILL.md", "a.tmp"]


def test_a_directory_that_the_first_release_called_aux_is_moved(world, upstream, monkeypatch):
    world.local("aux")
    with monkeypatch.context() as earlier:
        earlier.setattr("reconciler.model.names._DEVICE", re.compile("no name"))
        world.apply()
    assert world.apply().actions() == {"aux": "update"}
    assert [path.name for path in world.skills.glob("[a-z]*")] == ["skill-aux"]
